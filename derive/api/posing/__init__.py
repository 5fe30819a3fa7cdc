"""From the options of each kind to a `Problem`: its input read, its methods ready to run."""

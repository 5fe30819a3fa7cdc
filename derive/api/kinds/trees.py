"""Decision trees."""

from derive.api.options import TABLE, TABLE_FILE, Kind, Option, choice, count, flag
from derive.core import limits

KINDS = (
    Kind(
        "tree",
        "a decision tree, with the gain of every split at every node",
        "trees",
        (
            TABLE,
            Option("x", "a feature: a column's name, or its values", repeat=True),
            Option("y", "the target: a column's name, or its values"),
            choice(
                "criterion",
                "what a split is scored by: entropy, or variance for a measured target",
                "entropy gini gain-ratio error variance",
            ),
            flag("binary", "split a categorical feature into two subsets"),
            Option("categorical", "a column whose numbers are codes", repeat=True, metavar="COL"),
            count("max_depth", "the most splits on a path", None, 0, limits.TREE_DEPTH),
            Option("min_samples_leaf", "the fewest rows in a leaf, or their share", metavar="N"),
            Option(
                "min_impurity_decrease",
                "the least gain of a split, times its node's share of the rows",
                metavar="D",
            ),
            Option("predict", 'a row: "Sunny, 85" or "Outlook=Sunny"', repeat=True, metavar="ROW"),
            Option("counts", 'class counts in place of a table, such as "9 5"'),
            Option("split", 'a split\'s class counts, such as "2 3; 4 0; 3 2"', repeat=True),
            *TABLE_FILE,
        ),
        (
            "weather.csv",
            'weather.csv --criterion gini --max-depth 2 --predict "Sunny, Cool, High, Weak"',
            '--counts "9 5" --split "2 3; 4 0; 3 2"',
        ),
    ),
)

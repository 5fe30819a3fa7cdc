"""Speed against other tools. Each module with a function `rows` is a topic."""

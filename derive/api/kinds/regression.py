"""Least-squares fits."""

from derive.api.options import TABLE, TABLE_FILE, Kind, Option, choice, count, flag
from derive.core import limits

KINDS = (
    Kind(
        "fit",
        "a least-squares line, polynomial or curve through data",
        "regression",
        (
            TABLE,
            Option("x", "a feature: a column's name, or its values", repeat=True),
            Option("y", "the target: a column's name, or its values"),
            Option("sums", 'sums in place of data, as in "n=11 x=8 y=15 xx=41 xy=41 yy=55"'),
            count("degree", "the degree of the polynomial", 1, 0, limits.DEGREE),
            flag("no_intercept", "fit without a constant term"),
            choice(
                "model",
                "a curve is fitted by taking logarithms",
                "polynomial exponential power",
                "polynomial",
            ),
            choice(
                "method",
                "adjugate up to three coefficients, gauss above, sums for --sums",
                "adjugate gauss cramer sums sxx",
            ),
            flag("stats", "add residuals, standard errors, ANOVA, tests and intervals"),
            Option("predict", "a point to predict at: a value for each feature", repeat=True),
            Option("level", "the confidence level of --stats", default="0.95"),
            Option("weights", "a weight for each point: a column's name, or the values"),
            Option("ridge", "the penalty on the squared coefficients", metavar="LAMBDA"),
            choice("symbol", "the letter of the coefficients", "a b β θ w beta theta", "a"),
            *TABLE_FILE,
        ),
        (
            '--x "1 2 3 4" --y "2 4 9 16" --degree 2',
            "data.csv --degree 2 -o solution.pdf",
            "data.csv --method sxx --stats --predict 12",
            '--sums "n=11 x=8 y=15 xx=41 xy=41 yy=55"',
            "data.csv --degree 2 --check work.txt",
        ),
    ),
)

"""Seeded fits that use every option."""

from fractions import Fraction

METHODS = ("adjugate", "gauss", "cramer", "sums", "sxx")


def column(rng, count, low=-5):
    scale = rng.choice([1, 1, 10])
    return [Fraction(rng.randint(low * scale, 9 * scale), scale) for _ in range(count)]


def any_fit(rng):
    """The arguments of a fit. A few have too few points, or a constant column."""
    count, features = rng.choice([2, 3, 4, 5, 5, 6, 8, 20, 130]), rng.choice([1, 1, 1, 2])
    model = rng.choice(["polynomial"] * 3 + ["exponential", "power"])
    low = -5 if model == "polynomial" else 1
    table = {name: column(rng, count, low) for name in [*"pq"[:features], "y"]}
    if rng.random() < 0.15:
        table[rng.choice("py")] = [3] * count
    options = {
        "x": list(table)[:-1],
        "model": model,
        "degree": rng.choice([1, 1, 2, 3 if features == 1 else 1]) if low < 0 else 1,
        "no_intercept": rng.random() < 0.15,
        "stats": rng.random() < 0.6,
        "symbol": rng.choice("aabβθw"),
        "weights": rng.choice([None, None, [1] + [rng.randint(0, 4) for _ in range(count - 1)]]),
        "ridge": rng.choice([None] * 5 + [0.5]),
        "predict": rng.choice([None, [[rng.randint(1, 12) for _ in range(features)]]]),
    }
    methods = METHODS[:4] if features == 1 or options["degree"] == 1 else ["gauss", "sums"]
    if features == options["degree"] == 1 and not options["no_intercept"]:
        methods = METHODS
    return table, options, methods

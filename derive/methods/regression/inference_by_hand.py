"""Lines about a fit's errors that a student may write, and that our page has no need of."""

from itertools import combinations

from derive.core import reals
from derive.core.exact import Value
from derive.core.formula import Name, call
from derive.core.matrix import Matrix
from derive.core.recorder import Recorder
from derive.core.steps import Rule
from derive.methods.regression.coefficients import COEFFICIENT, COEFFICIENTS, aliases
from derive.methods.regression.model import Model

COVARIANCES, COVARIANCE = Rule("covariances"), Rule("coefficient_covariance")
ROOT_MEAN_SQUARE = Rule("root_mean_square", ("RMS error", "root mean square error"))

_VARIANCE_NAMES = ("Var {}", "V {}", "s^2 {}", "σ^2 {}", "variance of {}")
_VARIANCES = r"(?:var|cov|varianceof|[sσ]\^2)(?:[abcmβθα]|slope|intercept)|v[abβ](?:hat)?\d"


def called(rec: Recorder, model: Model, j: int, *patterns: str) -> list[str]:
    """The names of something that belongs to coefficient j: SE(b1), SE(slope)."""
    if not rec.checking:
        return []
    names = [name.format(model.numbers[j]) for name in COEFFICIENT.spellings]
    return [p.format(name) for name in (*names, *aliases(rec, model, j)) for p in patterns]


def variances(
    rec: Recorder, model: Model, gram: Matrix, s: Value, squares: list[Value]
) -> list[Value]:
    """The squares of the standard errors, by way of s²(XᵀX)⁻¹."""
    if not rec.found(_VARIANCES):
        return squares
    ours = gram.inverse().map(lambda d: s * s * d)
    wholes = [f"{word} {name}" for word in ("Var", "Cov") for name in COEFFICIENTS.spellings]
    matrix = rec.step(COVARIANCES, call("Var", Name("a")), value=ours, spellings=wholes)
    for i, j in combinations(range(len(squares)), 2):
        pairs = list(zip(called(rec, model, i, "{}"), called(rec, model, j, "{}"), strict=False))
        names = [f"Cov({a}, {b})" for pair in pairs for a, b in (pair, pair[::-1])]
        name, at = call("Cov", model.names[i], model.names[j]), (model.numbers[i], model.numbers[j])
        rec.step(COVARIANCE, name, at=at, value=matrix[i, j], spellings=names)
    return [
        rec.step(
            COVARIANCE,
            call("Var", model.names[j]),
            at=(model.numbers[j],) * 2,
            value=square if matrix == ours else matrix[j, j],
            spellings=called(rec, model, j, *_VARIANCE_NAMES),
        )
        for j, square in enumerate(squares)
    ]


def root_mean_square(rec: Recorder, sse: Value, counts: list[int]) -> None:
    """Some books divide SSE by n for this and others by the degrees of freedom, so both stand."""
    for count in counts if rec.found("rms|rootmean") else ():
        rec.step(ROOT_MEAN_SQUARE, Name("RMSE"), at=(count,), value=reals.sqrt(sse / count))

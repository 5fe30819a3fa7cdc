"""What a fit finds."""

from typing import Any, NamedTuple

from derive.core.exact import Value


class Fit(NamedTuple):
    """For a curve, all but `multiplier` and `predictions` is of the line through the logarithms."""

    terms: tuple[Value, ...]
    coefficients: tuple[Value, ...]
    unique: bool
    null_space: tuple[tuple[Value, ...], ...]
    multiplier: Value | None = None
    sse: Value | None = None  # unknown if the sums given lack Σy²
    r_squared: Value | None = None  # about the mean, or about zero when there is no intercept
    predictions: tuple[Any, ...] = ()
    # The rest come with the statistics, where they are defined.
    fitted: tuple[Value, ...] | None = None
    residuals: tuple[Value, ...] | None = None
    sst: Value | None = None
    ssr: Value | None = None
    r: Value | None = None
    residual_sd: Value | None = None
    std_errors: tuple[Value, ...] | None = None
    degrees_of_freedom: int | None = None
    adjusted_r_squared: Value | None = None
    f: Value | None = None
    f_p_value: Value | None = None
    t_critical: Value | None = None
    tests: tuple[Any, ...] | None = None

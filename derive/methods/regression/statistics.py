"""The statistics of a fit, each as far as it is defined."""

from derive.core.recorder import Recorder
from derive.core.steps import Rule
from derive.methods.regression import inference, lines
from derive.methods.regression.coefficients import Solved
from derive.methods.regression.goodness import Goodness
from derive.methods.regression.normal_equations import Normal
from derive.methods.regression.predictions import Uncertainty
from derive.methods.regression.question import Question
from derive.methods.regression.result import Fit

CENTRE = Rule("centre")
ANOVA = Rule("anova")


def infer(
    rec: Recorder,
    question: Question,
    normal: Normal,
    solved: Solved,
    fit: Goodness,
    about: lines.Centre | None,
    method: str,
    found: Fit,
) -> tuple[Fit, Uncertainty | None]:
    """None of it holds for a ridge fit, which is biased. Tests are made only if asked for."""
    model, size = question.model, question.sample.size
    if model.ridge or size is None:
        return found, None
    rank = len(solved.a) - len(solved.null_space)
    error = inference.scatter(rec, question, size, rank, fit)
    found = found._replace(
        residual_sd=error.s, degrees_of_freedom=error.freedom, adjusted_r_squared=error.adjusted
    )
    if error.s is None:
        return found, None

    if solved.null_space:
        about = None
    elif method == "sums" and model.is_line:
        # Its formulas need the means too. Work that names those is checked as the sxx method.
        aside = Recorder()
        about = lines.centre(aside, model, normal.sums, {})
        steps = {step.id: step for step in aside.steps}
        mean = steps[aside.identify(lines.MEAN, ("x",))]
        spread = steps[aside.identify(lines.SPREAD, ("x", "x"))]
        rec.step(CENTRE, value=None, mean=mean, spread=spread)
    if not solved.null_space:
        errors = inference.standard_errors(rec, question, normal, solved, error.s, about)
        found = found._replace(std_errors=errors)
    if not question.stats:
        return found, None

    explaining = rank - model.intercept
    if explaining and fit.ssr is not None:
        f, p = inference.variance_ratio(rec, fit.ssr, explaining, error)
        rec.step(ANOVA, value=None, counts=(explaining, error.freedom, explaining + error.freedom))
        found = found._replace(f=f, f_p_value=p)
    t = inference.critical_value(rec, question, size, error.freedom)
    tests = found.std_errors and inference.tests(
        rec, question, solved.a, found.std_errors, t, error.freedom
    )
    return found._replace(t_critical=t, tests=tests or None), Uncertainty(error.s, t, about)

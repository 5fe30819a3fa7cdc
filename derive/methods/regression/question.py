"""A fit as it is asked for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from derive.core.exact import Rational, Value, rational
from derive.methods.regression.model import Model
from derive.methods.regression.sample import Sample


class Point(NamedTuple):
    """Where to predict. `outside` holds each feature that is beyond the data, with their range."""

    values: tuple[Value, ...]
    outside: tuple[tuple[int, Value, Value], ...] = ()


class Question(NamedTuple):
    model: Model
    sample: Sample
    stats: bool = False
    level: Rational = rational(95, 100)
    points: Sequence[Point] = ()
    names: Sequence[tuple[str, str]] = ()  # of the columns, each with its letter
    centred: Mapping[str, Value] = {}  # the means and the sums about them, where those are given

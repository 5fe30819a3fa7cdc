"""Running text whose formulas are each short enough for a line."""

from derive.rendering.document import Inline, Inlines, Math, Strong
from derive.rendering.fitting.breaking import Breaker
from derive.rendering.fitting.measuring import Metric
from derive.rendering.fitting.notes import Notes
from derive.rendering.memory import by_identity


@by_identity
def _widest(content: Inlines, metric: Metric) -> float:
    widest = 0.0
    for part in content:
        if type(part) is Math:
            widest = max(widest, metric.width(part.box))
        elif type(part) is Strong:
            widest = max(widest, _widest(part.content, metric))
    return widest


def fit_prose(content: Inlines, metric: Metric, notes: Notes, room: float) -> Inlines:
    if _widest(content, metric) <= room:
        return content
    fitted: list[Inline] = []
    for part in content:
        if isinstance(part, Strong):
            fitted.append(Strong(fit_prose(part.content, metric, notes, room)))
        elif isinstance(part, Math):
            breaker = Breaker(metric, notes, room)
            first, *rest = breaker.lines(part.box)
            fitted += [Math(first), *(piece for line in rest for piece in (" ", Math(line)))]
            for name, entry in breaker.named.values():
                fitted += fit_prose(("; ", Math(name), " = ", Math(entry)), metric, notes, room)
        else:
            fitted.append(part)
    return tuple(fitted)

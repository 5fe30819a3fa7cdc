"""The one error that users see, and the one warning."""

lazy from difflib import get_close_matches


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the place."""


class PastLimit(InputError):
    """Input that is too large, which more of the same input would not mend."""


class OutputWarning(UserWarning):
    """A document was written, but its format could not show all of the user's text."""


def excerpt(text: object, length: int = 40) -> str:
    """Quote a user's text in a message: short, on one line, with control characters escaped."""
    text = str(text)
    return repr(text if len(text) <= length else text[: length - 1] + "…")


def suggestion(word: str, known: list[str] | tuple[str, ...]) -> str:
    """A sentence that offers the known word closest to a misspelt one, if any is close."""
    folded = {name.casefold(): name for name in known}
    close = get_close_matches(word.casefold(), folded, n=1)
    return f" Did you mean {excerpt(folded[close[0]])}?" if close else ""

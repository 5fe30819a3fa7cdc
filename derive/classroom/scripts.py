"""Students' scripts: their files, the variant that each answers, and where its problems lie."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from derive.api import files
from derive.core import limits
from derive.core.errors import InputError, excerpt
from derive.reading.content import Content, decode
from derive.rendering.formats.characters import visible

_LITTER = re.compile(r"\..*|~\$.*|.*~|__MACOSX|thumbs\.db|desktop\.ini", re.IGNORECASE)
_NOT_PLAIN = (b"%PDF", b"PK\3\4", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff")

_OPENING = r"(?P<comment>#[# ]*)?[-=*_ \[\"]*(?:\\(?:sub)?section\*?\{)?"
_NUMBER = (
    r"\.? ?(?:(?:no|nr|number)\.? ?)?[*_]*[=:#_,;-]?[*_ \"]*"
    r"(?P<number>[0-9]{1,6})(?![0-9]|[.,][0-9])"
)
_VARIANT = re.compile(rf"{_OPENING}variant{_NUMBER}(?![a-z])", re.IGNORECASE)
# Failing that, one of the first lines may mention it: "Ann Lee, version 3".
_MENTION = re.compile(rf"(?P<comment>).*\b(?:variant|version){_NUMBER}", re.IGNORECASE)
_FIRST_LINES = 10
_ENDING = r"(?:[ *_=\]}-]*|[*_]* ?[.:)(,/#–—-](?P<rest>.*))"
# The ways to head a problem. A later one is heeded only for problems that no earlier one heads.
_HEADINGS = (
    re.compile(rf"{_OPENING}(?i:problem|question|exercise|task|prob){_NUMBER}{_ENDING}"),
    re.compile(rf"{_OPENING}(?i:problem|question){_NUMBER} (?P<rest>[^=]*(?:=.*)?)"),
    re.compile(rf"{_OPENING}(?:Q|Qn|Ex|P)\.? ?(?P<number>[0-9]{{1,2}})(?! ?=$){_ENDING}"),
)
# These may be a vector of QR or a numbered step, so they count only if nothing else is a heading.
_LAST_RESORTS = (
    re.compile(rf"{_OPENING}[qp]\.? ?(?P<number>[0-9]{{1,2}})[.:)]?(?P<rest>)"),
    re.compile(r"(?P<comment>#[# ]*)?\(?(?P<number>[0-9]{1,2})[.)](?P<rest>)"),
)
_ABOUT_STUDENT = re.compile(
    r"\W*(name|student(?: \w+)?|id|date|group|e-?mail)\W* ?[=:]", re.IGNORECASE
)


class Script(NamedTuple):
    variant: int
    work: dict[int, str]  # by problem, with all other lines empty, so that line numbers hold
    stray: tuple[int, ...]  # lines of work that are under no problem

    def work_on(self, number: int, columns: Iterable[str]) -> str:
        """Without lines such as `ID = 123`. With a column of that name, `Group = A` is work."""
        names = set(map(str.casefold, columns))

        def is_work(line: str) -> bool:
            return not (found := _ABOUT_STUDENT.match(line)) or found[1].casefold() in names

        return "\n".join(line * is_work(line) for line in self.work.get(number, "").split("\n"))


def find(folder: Path, skip: Collection[Path]) -> dict[str, Path]:
    """Each student's file. A student is named after it, or after a folder that holds only it."""
    if not os.path.exists(folder):
        raise InputError(f"There is no folder of scripts at {excerpt(folder, 200)}.")
    if not folder.is_dir():
        return {visible(folder.stem): folder}
    paths = sorted(_walk(folder, {os.path.realpath(path) for path in skip}), key=_natural)
    if not paths:
        raise InputError(f"There are no scripts in {excerpt(folder, 200)}.")
    inside = [path.relative_to(folder) for path in paths]
    company = Counter(path.parent for path in inside)
    names = [
        path.parent if path.parent.name and company[path.parent] == 1 else path.parent / path.stem
        for path in inside
    ]
    # A name that is another script's too, or its whole path, gives way to the whole path.
    taken = Counter(each for pair in zip(names, inside, strict=True) for each in set(pair))
    return {
        visible((name if taken[name] == 1 else path).as_posix()): folder / path
        for name, path in zip(names, inside, strict=True)
    }


def _walk(folder: Path, skip: set[str]) -> Iterator[Path]:
    count = 0
    closed: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=closed.append):
        wanted = [
            name
            for name in (*folders, *names)
            if not _LITTER.fullmatch(name) and os.path.realpath(Path(parent, name)) not in skip
        ]
        folders[:] = [n for n in folders if n in wanted and not Path(parent, n).is_symlink()]
        for name in set(wanted) - set(folders):
            if (count := count + 1) > limits.SCRIPTS:
                raise InputError(f"Too many scripts: the limit is {limits.SCRIPTS:,} at once.")
            yield Path(parent, name)
    yield from (Path(error.filename) for error in closed if Path(error.filename) != folder)


def _natural(path: Path) -> list[str]:
    """So that student2 comes before student10."""
    return [re.sub(r"[0-9]+", lambda n: n[0].zfill(20), str(path).casefold()), str(path)]


def read(path: Path, variants: int, problems: int) -> Script:
    if not path.is_file():
        raise InputError("This is not a file that can be read.")
    limits.within(path.stat().st_size, limits.SCRIPT_BYTES, "bytes in a script")
    return split(_text(files.read(path)), variants, problems)


def _text(content: Content) -> str:
    try:
        text = "\0" if content.data.startswith(_NOT_PLAIN) else decode(content)
    except InputError:
        text = "\0"
    if "\0" in text:
        raise InputError("The file is not plain text in UTF-8, UTF-16 or Windows-1252.")
    return text


def _lines(text: str) -> list[str]:
    return re.split(r"\r*\n|\r", text)


def _tidy(line: str) -> str:
    """A line as far as headings need it: with plain spaces and digits, and not too long."""
    return " ".join(normalize("NFKC", re.sub("[\u200b-\u200f\ufeff]", "", line[:300])).split())


def split(text: str, variants: int, problems: int) -> Script:
    if not text.strip():
        raise InputError("The file is empty.")
    lines = _lines(text)
    tidy = list(map(_tidy, lines))
    stated = {k: found for k, line in enumerate(tidy) if (found := _VARIANT.match(line))}
    first = enumerate(tidy[:_FIRST_LINES])
    stated = stated or {k: found for k, line in first if (found := _MENTION.match(line))}
    variant = _variant(stated, variants)
    headings = _headings(tidy, problems)
    if not headings and problems > 1:
        raise InputError("No line such as 'problem 1' says which work is for which problem.")
    work: dict[int, list[str]] = {}
    stray, current = [], 0 if headings else 1
    for k, line in enumerate(lines):
        if k in headings:
            current, rest = int(headings[k]["number"]), headings[k]["rest"] or ""
            line = re.sub(r"^\D*\d+[*_ ]*[.:)]?", "", line) if "=" in rest else ""
        elif k in stated:
            continue
        if current:
            own = work.setdefault(current, [])
            own += [*[""] * (k - len(own)), line]
        elif re.match(r"[^#=]*=.*\d", line) and not _ABOUT_STUDENT.match(line):
            stray.append(k + 1)
    return Script(variant, {number: "\n".join(own) for number, own in work.items()}, tuple(stray))


def _variant(stated: dict[int, re.Match[str]], variants: int) -> int:
    plain = [found for found in stated.values() if not found["comment"]]
    numbers = sorted({int(found["number"]) for found in plain or stated.values()})
    if not numbers and variants > 1:
        raise InputError("No line such as 'variant = 1' says which sheet this answers.")
    if len(numbers) > 1:
        raise InputError(f"It names both variant {numbers[0]} and variant {numbers[1]}.")
    if numbers and not 1 <= numbers[0] <= variants:
        raise InputError(f"It names variant {numbers[0]}, but the sheet has 1 to {variants}.")
    return numbers[0] if numbers else 1


def _headings(lines: list[str], problems: int) -> dict[int, re.Match[str]]:
    """The lines that start a problem."""
    headings: dict[int, re.Match[str]] = {}
    for pattern in (*_HEADINGS, *_LAST_RESORTS):
        if pattern in _LAST_RESORTS and (headings or problems == 1):
            break
        matches = {k: found for k, line in enumerate(lines) if (found := pattern.fullmatch(line))}
        for commented in (False, True):
            headed = {int(found["number"]) for found in headings.values()}
            for k, found in matches.items():
                number = int(found["number"])
                if bool(found["comment"]) != commented or number in headed:
                    continue
                if 1 <= number <= problems:
                    headings[k] = found
                elif pattern is _HEADINGS[0] and not commented:
                    raise InputError(
                        f"Line {k + 1} heads problem {number}, but the sheet has 1 to {problems}."
                    )
    return headings


def is_filled_in(content: Content, blank: str) -> bool:
    """Whether a work file holds more than comments, headings and names that wait for a value."""
    try:
        lines = set(map(str.strip, _lines(_text(content)))) - set(blank.splitlines())
    except InputError:
        return True
    return any(line and not line.startswith("#") and not line.endswith("=") for line in lines)

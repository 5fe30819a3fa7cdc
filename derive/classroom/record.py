"""keys/problems.json: the problems as drawn, with their data. Marking reads nothing else."""

import base64
import json
from collections.abc import Mapping
from decimal import Decimal
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from derive.api import files
from derive.api.registry import KINDS
from derive.api.solution import Solution, pose
from derive.classroom import fields
from derive.classroom.sheets import Question, Sheet, sheet_of
from derive.core import limits
from derive.core.errors import InputError, excerpt
from derive.reading.content import Content

FORMAT = 1
PATH = Path("keys", "problems.json")


class Posed(NamedTuple):
    """One problem of one variant."""

    kind: str
    arguments: Mapping[str, Any]

    def solve(self) -> Solution:
        return Solution(pose(KINDS[self.kind], self.arguments))


class Record(NamedTuple):
    sheet: Sheet
    seed: int
    variants: list[list[Posed]]


def dumps(record: Record) -> str:
    data: dict[str, Any] = {}

    def plain(value: object) -> Any:
        if not isinstance(value, Decimal):
            raise InputError(f"{excerpt(value)} is neither a number nor text.")
        return {"$decimal": str(value)}

    @cache
    def stored(file: Content) -> dict[str, str]:
        digest = sha256(file.data).hexdigest()[:16]
        data[digest] = base64.b64encode(file.data).decode()
        return {"$file": file.name, "data": digest}

    def arguments(posed: Posed) -> dict[str, Any]:
        given = posed.arguments.items()  # json would take a `Content` for a list
        return {name: stored(v) if isinstance(v, Content) else v for name, v in given}

    sheet = record.sheet
    problems = list(map(_described, sheet.questions))
    variants = [
        {"variant": number, "problems": [{"kind": p.kind, **arguments(p)} for p in variant]}
        for number, variant in enumerate(record.variants, 1)
    ]
    described = {**sheet.head, "paper": sheet.settings["paper"], "problem": problems}
    whole = {"format": FORMAT, "seed": record.seed, "sheet": described, "variants": variants}
    text = json.dumps(whole | {"files": data}, indent=1, default=plain) + "\n"
    limits.within(len(text), limits.FILE_BYTES, "bytes in the record of the problems")
    return text


def _described(question: Question) -> dict[str, Any]:
    """With every default written out, so that a later release marks by the same rule."""
    return {
        "kind": question.kind,
        "title": question.title,
        "text": question.text,
        "points": float(question.points),
        "marking": {name: float(value) for name, value in question.marking._asdict().items()},
        **question.style,
    }


def load(path: Path) -> Record:
    content = files.read(path)
    with fields.place(excerpt(path, 200)):
        try:
            whole = json.loads(content.data, object_hook=_decimal)
            if whole["format"] != FORMAT:
                raise InputError(
                    f"It is in format {excerpt(whole['format'])}, and this release reads format "
                    f"{FORMAT}. Upgrade derive."
                )
            sheet = sheet_of(whole["sheet"])
            data = {key: base64.b64decode(text) for key, text in whole["files"].items()}
            variants = [
                [_posed(q, p, data) for q, p in zip(sheet.questions, v["problems"], strict=True)]
                for v in whole["variants"]
            ]
            if not variants:
                raise ValueError
            return Record(sheet, int(whole["seed"]), variants)
        except InputError:
            raise
        except (
            ValueError,
            LookupError,
            TypeError,
            AttributeError,
            ArithmeticError,
            RecursionError,
        ):
            raise InputError("It is damaged, or was not written by derive handout.") from None


def _decimal(found: dict[str, Any]) -> Any:
    return Decimal(found["$decimal"]) if found.keys() == {"$decimal"} else found


def _posed(question: Question, problem: dict[str, Any], data: dict[str, bytes]) -> Posed:
    def value(stored: Any) -> Any:
        is_file = isinstance(stored, dict) and stored.keys() == {"$file", "data"}
        return Content(str(stored["$file"]), data[stored["data"]]) if is_file else stored

    return Posed(question.kind, {k: value(v) for k, v in problem.items() if k != "kind"})

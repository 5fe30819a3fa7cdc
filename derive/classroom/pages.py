"""The documents of a handout: each sheet with its key and its work file, and the pile to print."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from derive.api.printable import Printable
from derive.classroom import fields, prose
from derive.classroom.record import FORMAT
from derive.classroom.sheets import Sheet
from derive.classroom.tasks import Task
from derive.rendering import formats
from derive.rendering.document import Block, Document, Heading, PageBreak, Space
from derive.rendering.formats import Page
from derive.rendering.wording import Voice, compose

_COMMENT_WIDTH = 76


class Paper(Printable):
    """A document from one of the templates in classroom/, in any format."""

    def __init__(
        self,
        template: str,
        sheet: Sheet,
        data: Callable[[], dict[str, Any]],
        presentation: Mapping[str, Any],
        **context: Any,
    ) -> None:
        self._template, self._data = f"classroom/{template}.j2", data
        self._context = {
            **sheet.head,
            "sheet": sheet,
            "prose": prose.blocks,
            "numeral": fields.numeral,
            "room": Space,
            "new_page": PageBreak("page"),
            **context,
        }
        self.presentation = {"paper": sheet.settings["paper"], **presentation}

    def document(self, voice: Voice) -> Document:
        return compose(self._template, self._context | {"voice": voice}, voice)

    def data(self, detail: str = "normal") -> dict[str, Any]:
        return {"format": FORMAT, "title": self._context["title"], **self._data()}

    def comments(self) -> str:
        """As the comment lines of a work file."""
        voice, page = self._settings(Page(width=_COMMENT_WIDTH), {})
        text = str(formats.write(self.document(voice), "text", page).content)
        return "".join(f"# {line}".rstrip() + "\n" for line in text.strip("\n").splitlines())


def papers(
    sheet: Sheet, variant: int, count: int, tasks: Sequence[Task], presentation: Mapping[str, Any]
) -> tuple[Paper, Paper, Callable[[], str]]:
    """A variant's sheet, its key and its work file. `count` is the number of variants."""

    def data(solved: bool) -> dict[str, Any]:
        problems = [
            {"points": float(task.question.points), "text": task.question.text}
            | (task.solution if solved else task.solution.worksheet()).data(
                task.question.style["detail"]
            )
            for task in tasks
        ]
        return {"variant": variant, "problems": problems}

    context = {"variant": variant, "count": count, "tasks": tasks}
    questions = Paper("sheet", sheet, lambda: data(False), presentation, **context)
    key = Paper("key", sheet, lambda: data(True), presentation, **context)

    def work() -> str:
        head = Paper("work", sheet, dict, presentation, **context).comments()
        parts = (f"problem {number}\n{task.blanks}" for number, task in enumerate(tasks, 1))
        return "\n\n".join([f"variant = {variant}\n{head}", *parts])

    return questions, key, work


def pile(sheets: list[Paper], duplex: bool) -> str | bytes:
    """Every sheet in one PDF, each with its own title and page numbers."""
    voice, page = sheets[0]._settings(Page(), {})
    blocks: list[Block] = []
    for document in (sheet.document(voice) for sheet in sheets):
        blocks += (
            PageBreak("leaf" if duplex else "sheet"),
            Heading(0, document.title),
            *document.blocks,
        )
    return formats.write(Document((), tuple(blocks[1:])), "pdf", page).content

"""What a learner sees after a check, as plain text and as HTML."""

from dataclasses import dataclass, replace
from html import escape
from typing import Literal

Status = Literal["correct", "not attempted", "not checked", "mistake", "wrong", "error"]

RUN_ABOVE = (
    "If it comes from an earlier cell, choose Run → Run All Above Selected Cell, and "
    "run this cell again."
)
_HEADINGS: dict[Status, tuple[str, str]] = {
    "correct": ("Correct.", "#009e73"),
    "not attempted": ("Not attempted.", "#888888"),
    "not checked": ("Not checked.", "#888888"),
    "mistake": ("Not yet.", "#d55e00"),
    "wrong": ("Not yet.", "#d55e00"),
    "error": ("Not yet.", "#d55e00"),
}


@dataclass(frozen=True, repr=False)
class Note:
    """A hint, or the code of a solution."""

    text: str
    is_code: bool = False

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        tag = "pre" if self.is_code else "p"
        return f'<{tag} class="tex2jax_ignore">{escape(self.text)}</{tag}>'


@dataclass(frozen=True, repr=False)
class Feedback:
    """The result of a check. It is true only when the answer was correct."""

    status: Status
    message: str
    example: str = ""  # the smallest case that fails
    folded: tuple[tuple[str, Note], ...] = ()  # titled notes, each behind a click
    error: BaseException | None = None  # what the answer raised in the example

    @property
    def heading(self) -> str:
        return _HEADINGS[self.status][0]

    def for_a_notebook(self, *folded: tuple[str, Note]) -> "Feedback":
        """Add these notes, and help for a learner who has skipped some cells."""
        skipped = isinstance(self.error, NameError)
        message = f"{self.message} {RUN_ABOVE}" if skipped else self.message
        return replace(self, message=message, folded=folded)

    def __bool__(self) -> bool:
        return self.status == "correct"

    def __repr__(self) -> str:
        return f"{self.heading} {self.message}\n{self.example}".strip()

    def _repr_html_(self) -> str:
        heading, colour = _HEADINGS[self.status]
        example = Note(self.example, is_code=True)._repr_html_() if self.example else ""
        folded = "".join(
            f"<details><summary>{title}</summary>{note._repr_html_()}</details>"
            for title, note in self.folded
        )
        return (
            '<div class="feedback tex2jax_ignore mathjax_ignore" '
            f'style="border-left: 4px solid {colour}; padding-left: 0.8em">'
            f"<p><b>{heading}</b> {escape(self.message)}</p>{example}{folded}</div>"
        )

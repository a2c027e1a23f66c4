"""A report as text, as HTML, as plain numbers and as figures."""

import textwrap
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any

import pandas as pd

from helpers.inputs import listing
from helpers.reporting import tables
from helpers.reporting.measures import Judged


@dataclass(repr=False)
class Report:
    """What `report` returns. The figures are drawn only when they are asked for."""

    whole: Judged | None  # None when the subgroups make no sense pooled
    parts: dict[str, Judged]
    assumptions: list[str]

    @cached_property
    def findings(self) -> list[str]:
        """Each finding once, after the models and subgroups that it is true of."""
        places: dict[str, dict[str, list[str | None]]] = defaultdict(dict)
        for part, judged in [(None, self.whole), *self.parts.items()]:
            for name, model in judged.models.items() if judged else ():
                for text in model.findings:
                    places[text].setdefault(name, []).append(part)
        found = []
        for text, models in places.items():
            alike = defaultdict(list)
            for name, parts in models.items():
                everywhere = None in parts or len(parts) == len(self.parts)
                alike["" if everywhere else f"in {listing(parts)}"].append(name)
            for where, names in alike.items():
                who = "" if len(names) == len(self._any.models) else listing(names)
                about = f"{who and 'for '}{who} {where}".strip()
                found.append(
                    f"{about[0].upper()}{about[1:]}: {text}" if about else text
                )
        if len(self._any.models) > 2 or len(self.parts) > 2:
            found.append(
                "Among this many intervals, some will be misleading by luck: each may "
                "miss one time in twenty. See chapter 15."
            )
        return found

    def to_dict(self) -> dict[str, Any]:
        """Return every number, with None for any that is undefined."""
        result = self.whole.to_dict() if self.whole else {}
        if self.parts:
            result["by"] = {name: part.to_dict() for name, part in self.parts.items()}
        return result | {"findings": self.findings, "assumptions": self.assumptions}

    @cached_property
    def figures(self) -> list[Any]:
        from helpers.reporting.figures import draw  # the text needs no matplotlib

        return draw(self.whole, self.parts)

    @property
    def _any(self) -> Judged:
        return self.whole or next(iter(self.parts.values()))

    def _facts(self) -> list[str]:
        pooled = self.whole is not None
        facts = self._any.first.about_rows(pooled)
        for name, model in self._any.models.items():
            own = model.about_model(pooled)
            facts += [f"{name}: {' '.join(own)}"] if name and own else own
        return facts

    def _tables(self) -> list[tables.Titled]:
        whole = tables.of_all_rows(self.whole) if self.whole else ()
        return [*whole, *(tables.of_subgroups(self.parts) if self.parts else ())]

    def __repr__(self) -> str:
        def wrapped(text: str) -> str:
            return textwrap.fill(text, 80, subsequent_indent="  ")

        blocks = [
            "\n".join(map(wrapped, self._facts())),
            *(f"{title}\n{t.to_string()}".lstrip("\n") for title, t in self._tables()),
            "\n".join(wrapped(f"- {text}") for text in self.findings),
            wrapped(f"Assumed: {' '.join(self.assumptions)}"),
        ]
        return "\n\n".join(filter(None, blocks))

    def summary_html(self) -> str:
        """Return everything but the figures."""
        points = "".join(f"<li>{escape(text)}</li>" for text in self.findings)
        titled = "".join(_as_html(*titled) for titled in self._tables())
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            f"<p>{'<br>'.join(map(escape, self._facts()))}</p>{titled}"
            + (f"<p><b>Findings</b></p><ul>{points}</ul>" if points else "")
            + f"<p><b>Assumed:</b> {escape(' '.join(self.assumptions))}</p></div>"
        )

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display({"text/plain": repr(self), "text/html": self.summary_html()}, raw=True)
        for figure in self.figures:
            display(figure)


def _as_html(title: str, table: pd.DataFrame) -> str:
    unbroken = table.map(lambda cell: cell.replace(" to ", "\xa0to\xa0"))
    # A wide table may scroll, which must be possible by keyboard too.
    focus = ' tabindex="0"' * (table.shape[1] > 3)
    box = f'<div style="overflow-x:auto"{focus}>{unbroken.to_html(border=0)}</div>'
    return f"<p><b>{escape(title)}</b></p>{box}" if title else box

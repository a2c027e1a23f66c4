"""Match the numbers in a notebook's text with the numbers that its cells print.

Every numeral in the text must be printed by a cell under the same ``##`` heading, or
be declared in its own cell as not measured: ``<!-- given: 5% 0.95 -->``.
"""

import re
from dataclasses import dataclass, field
from decimal import Decimal

NUMBER = re.compile(r"(?<![\w.])[−-]?\d+(?:,\d{3})*(?:\.\d+)?%?(?!\w)")
GIVEN = re.compile(r"<!-- given: (.*?) -->")
NOT_A_FIGURE = re.compile(
    r"<!--.*?-->|`[^`]*`|<code>.*?</code>"
    r"|\]\([^)]*\)"  # a link's address
    r"|[Cc]hapters? \d+(?:(?:, | and | to )\d+)*"
    r"|(?:^# |^\*\*|^|\[)\d+\.(?=[ *])"  # the number of a chapter, question or step
    r"|[_^]\d",  # a subscript or a power
    re.MULTILINE,
)


@dataclass
class Section:
    texts: list = field(default_factory=list)  # Markdown cells
    printed: list = field(default_factory=list)


def sections(notebook):
    found = [Section()]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            assert "\n## " not in cell.source, "Start a new cell at each ## heading."
            if cell.source.startswith("## "):
                found.append(Section())
            found[-1].texts.append(cell)
        for output in cell.get("outputs", []):
            text = output.get("text") or output.data["text/plain"]
            found[-1].printed += NUMBER.findall(text)
    return found


def figures_in(text):
    """Return a match for each numeral that claims to be measured."""
    given = " ".join(GIVEN.findall(text)).split()
    blanked = NOT_A_FIGURE.sub(lambda match: " " * len(match[0]), text)
    return [match for match in NUMBER.finditer(blanked) if match[0] not in given]


def unsupported(notebook):
    return [
        f"{match[0]} in: {cell.source[max(0, match.start() - 30) : match.end() + 20]!r}"
        for section in sections(notebook)
        for cell in section.texts
        for match in figures_in(cell.source)
        if not any(supports(printed, match[0]) for printed in section.printed)
    ]


def supports(printed, quoted):
    """Is `quoted` the same number as `printed`, to the digits that it gives?"""
    (value, step), (claim, claimed_step) = _parse(printed), _parse(quoted)
    if claimed_step == 1:  # a count is exact, and is no rounded share
        return value == claim
    return step <= claimed_step and abs(value - claim) <= claimed_step / 2


def _parse(text):
    number = Decimal(text.rstrip("%").replace(",", "").replace("−", "-"))
    number = number.scaleb(-2) if text.endswith("%") else number
    return number, Decimal(1).scaleb(number.as_tuple().exponent)

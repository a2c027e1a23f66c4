"""Match the numbers in a notebook's text with the numbers that its cells print.

Every numeral in the text must be printed by a cell under the same ``##`` heading, or
be declared in its own cell as not measured: ``<!-- given: 5% 0.95 -->``.

Where a slip in the last digit would give another number that the section prints, the
cell must also say which one it means, by quoting the output up to that number:
``<!-- printed: do nothing 0.953 | recall 0.26 -->``.
"""

import re
from dataclasses import dataclass, field
from decimal import Decimal

NUMBER = re.compile(r"(?<![\w.])[−-]?\d+(?:,\d{3})*(?:\.\d+)?%?(?!\w)")
GIVEN = re.compile(r"<!-- given: (.*?) -->")
PRINTED = re.compile(r"<!-- printed: (.*?) -->")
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
    output: str = ""  # all that its cells print, with single spaces

    @property
    def printed(self):
        return NUMBER.findall(self.output)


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
            found[-1].output += f" {' '.join(text.split())} "
    return found


def figures_in(text):
    """Return a match for each numeral that claims to be measured."""
    given = " ".join(GIVEN.findall(text)).split()
    blanked = NOT_A_FIGURE.sub(lambda match: " " * len(match[0]), text)
    return [match for match in NUMBER.finditer(blanked) if match[0] not in given]


def unsupported(notebook):
    return [
        fault
        for section in sections(notebook)
        for cell in section.texts
        for fault in faults(cell.source, section)
    ]


def faults(text, section):
    """Yield what is wrong with the figures in one cell's text."""
    printed = section.printed
    quotes = [q for comment in PRINTED.findall(text) for q in comment.split(" | ")]
    for quote in quotes:
        if not re.search(rf"(?<![\w.]){re.escape(quote)}(?!\.?\d)", section.output):
            yield f"The section does not print {quote!r}."
    for match in figures_in(text):
        figure = match[0]
        where = f"{figure} in {text[max(0, match.start() - 30) : match.end() + 20]!r}"
        meant = [q for q in quotes if supports(NUMBER.findall(q)[-1], figure)]
        if meant:
            quotes.remove(meant[0])
        elif not any(supports(number, figure) for number in printed):
            yield f"{where} is not printed."
        elif any(supports(n, slip) for n in printed for slip in slips(figure)):
            yield f"{where} is one digit from another. Add <!-- printed: ... -->."
    for quote in quotes:
        yield f"No figure in the text is {quote!r}."


def slips(figure):
    """Return the figure with its last digit one lower, and one higher."""
    number, _ = _parse(figure.rstrip("%"))
    step, percent = Decimal(1).scaleb(number.as_tuple().exponent), figure.endswith("%")
    return [f"{near:f}{'%' * percent}" for near in (number - step, number + step)]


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

import re

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tests.book import CHAPTERS, NOTEBOOKS, read
from tests.prose import figures_in, sections, supports, unsupported


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_quoted_figure_is_printed_in_its_section(path):
    assert unsupported(read(path)) == []


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_altering_any_quoted_figure_fails(path):
    notebook, altered = read(path), 0
    for section in sections(notebook):
        for cell in section.texts:
            original = cell.source
            for match in figures_in(original):
                wrong = re.sub(
                    r"\d+", lambda n: str(int(n[0]) + 7000), match[0], count=1
                )
                cell.source = (
                    original[: match.start()] + wrong + original[match.end() :]
                )
                assert len(unsupported(notebook)) == 1, match[0]
                altered += 1
            cell.source = original
    assert altered >= 5


def page(*cells):
    def make(text):
        if not text.startswith(">"):
            return new_markdown_cell(text)
        return new_code_cell(outputs=[new_output("stream", text=text[1:])])

    return new_notebook(cells=[make(text) for text in cells])


def test_the_last_digit_counts():
    assert not unsupported(page(">recall 0.263", "Recall is 0.263."))
    assert unsupported(page(">recall 0.263", "Recall is 0.264."))


def test_another_section_is_no_support():
    assert unsupported(page(">recall 0.263", "## Next", "Recall is 0.263."))


def test_a_given_number_excuses_only_itself():
    assert not unsupported(page("Say 5% are ill. <!-- given: 5% -->"))
    assert unsupported(page("Say 6% are ill. <!-- given: 5% -->"))
    assert unsupported(page("<!-- given: 5% -->", "Say 5% are ill."))


@pytest.mark.parametrize(
    ("printed", "quoted", "expected"),
    [
        ("0.263", "0.26", True),
        ("0.263", "26%", True),
        ("26.3%", "0.263", True),
        ("2000", "2,000", True),
        ("-0.111", "−0.11", True),
        ("0.111", "−0.11", False),
        ("0.268", "0.26", False),
        ("0.26", "0.260", False),
        ("0.9", "1", False),
        ("26", "26%", False),
    ],
)
def test_rounding(printed, quoted, expected):
    assert supports(printed, quoted) is expected

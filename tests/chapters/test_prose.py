import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tests.support.book import CHAPTERS, NOTEBOOKS, read
from tests.support.prose import (
    faults,
    figures_in,
    sections,
    slips,
    supports,
    unsupported,
)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_quoted_figure_is_printed_in_its_section(path):
    assert unsupported(read(path)) == []


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_slip_in_any_figures_last_digit_is_caught(path):
    altered = 0
    for section in sections(read(path)):
        for text in (cell.source for cell in section.texts):
            for match in figures_in(text):
                altered += 1
                for slip in slips(match[0]):
                    wrong = text[: match.start()] + slip + text[match.end() :]
                    assert list(faults(wrong, section)), (match[0], slip, text)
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


def test_a_figure_with_a_near_neighbour_must_say_which_it_is():
    table, quote = ">ours   0.954\nnothing 0.953", "<!-- printed: ours 0.954 -->"
    assert unsupported(page(table, "Ours scores 0.954."))
    assert not unsupported(page(table, f"Ours scores 0.954. {quote}"))
    assert unsupported(page(table, f"Ours scores 0.953. {quote}"))
    assert unsupported(page(">ours 0.953 nothing 0.954", f"It is 0.954. {quote}"))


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

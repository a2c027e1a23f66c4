"""The reference pages say what the code and scikit-learn really do."""

import doctest
import re

import numpy as np
import pytest
from sklearn import metrics

import helpers
from tests.support.book import CHAPTERS, ROOT


def page(name):
    return (ROOT / "chapters" / f"{name}.md").read_text(encoding="utf-8")


ROWS = re.findall(
    r"^\| \*\*(.+?)\*\*.+<br>`(.+)` \| \$(.+)\$ \|$", page("formulas"), re.M
)


def as_python(latex):
    """Translate the little LaTeX that the formula sheet uses."""
    code = latex.replace(r"\cdot", "*").replace(r"\beta", "beta").replace("^", "**")
    code = code.replace(r"\frac", "").replace(r"\sqrt", "sqrt").replace("}{", ")/(")
    code = code.replace("{", "(").replace("}", ")")
    return re.sub(r"(?<=[\w)]) (?=[\w(])", " * ", code)


def test_every_formula_row_is_read():
    assert len(ROWS) == page("formulas").split("## One number for the scores")[0].count(
        "| $"
    )


@pytest.mark.parametrize(("name", "call", "latex"), ROWS, ids=[row[0] for row in ROWS])
def test_a_formula_equals_the_call_beside_it(name, latex, call):
    counts = {"TN": 53, "FP": 7, "FN": 11, "TP": 29}
    y, pred = (
        np.repeat(v, list(counts.values())) for v in ([0, 0, 1, 1], [0, 1, 0, 1])
    )
    by_formula = eval(
        as_python(latex), counts | {"N": len(y), "beta": 3, "sqrt": np.sqrt}
    )
    by_library = eval(call, vars(metrics) | {"y": y, "pred": pred, "beta": 3})
    assert by_formula == pytest.approx(by_library)


def test_the_scoring_names_exist():
    names = re.findall(r'`"(\w+)"`', page("formulas"))
    assert names
    assert set(names) <= set(metrics.get_scorer_names())


@pytest.mark.parametrize("name", helpers.__all__)
def test_each_public_name_is_on_the_page_with_an_example(name, site):
    built = (site / "chapters" / "helpers.html").read_text(encoding="utf-8")
    assert re.search(rf'id="(module-)?helpers\.{name}"', built)
    # pytest runs these examples, since it collects helpers' doctests.
    assert any(
        test.examples for test in doctest.DocTestFinder().find(getattr(helpers, name))
    )


def test_helpers_has_few_names_to_learn():
    assert len(helpers.__all__) <= 15


def test_the_glossary_is_in_order():
    terms = re.findall(r"^\*\*(.+?)\.\*\*", page("glossary"), re.M)
    assert terms == sorted(terms, key=str.casefold)


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_the_glossary_draws_on_the_chapter(path):
    assert f"({path.name})" in page("glossary")

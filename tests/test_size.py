"""helpers stays small enough for a curious learner to read."""

import ast

import helpers
from tests.book import ROOT


def lines_of_code(path):
    """Count the lines that are not blank, a comment or a docstring."""
    text = path.read_text(encoding="utf-8")
    lines = dict(enumerate(text.splitlines(), 1))
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            lines |= dict.fromkeys(range(node.lineno, node.end_lineno + 1), "")
    return sum(line.strip()[:1] not in ("", "#") for line in lines.values())


def test_helpers_stays_small():
    paths = [p for p in ROOT.glob("helpers/**/*.py") if p.parent.name != "exercises"]
    assert 1000 < sum(map(lines_of_code, paths)) <= 1500
    assert len(helpers.__all__) <= 14

"""The little that the checker reads in an answer's own code."""

import ast
import inspect
import textwrap

from helpers.exercises.attempts import Function


def statements_of(function: Function) -> list[ast.stmt]:
    """Return a function's body, or nothing if its source is not to be had."""
    try:
        return statements_in(inspect.getsource(function))
    except (OSError, TypeError, SyntaxError):
        return []


def statements_in(source: str) -> list[ast.stmt]:
    """Return the body of a ``def``, without annotations or a docstring."""
    definition = ast.parse(textwrap.dedent(source)).body[0]
    if not isinstance(definition, ast.FunctionDef):
        return []
    for node in ast.walk(definition):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
    return definition.body[1:] if ast.get_docstring(definition) else definition.body


def has_body_of(source: str, function: Function) -> bool:
    ours, theirs = statements_in(source), statements_of(function)
    return list(map(ast.dump, ours)) == list(map(ast.dump, theirs))


def returns_on_first_turn(function: Function) -> bool:
    """Does a loop hold a bare return, and nothing that could skip it?"""
    return any(
        isinstance(loop, ast.For)
        and isinstance(loop.body[-1], ast.Return)
        and not any(
            isinstance(node, ast.Continue | ast.Break) for node in ast.walk(loop)
        )
        for statement in statements_of(function)
        for loop in ast.walk(statement)
    )

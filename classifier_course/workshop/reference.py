"""Write the helpers' reference as plain Markdown, which JupyterLab can show.

The site has Sphinx fill it in. The docstrings are read without importing anything,
so that a broken library cannot keep JupyterLab from starting.
"""

import ast
import re
import textwrap
from functools import cache
from pathlib import Path

import helpers

HELPERS = Path(helpers.__file__).parent
_BLOCK = re.compile(r"```\{eval-rst\}\n(.*?)```\n", re.DOTALL)
_DIRECTIVE = re.compile(r"\.\. auto(\w+):: ([\w.]+).*(?:\n +:members: (.*))?")
_SECTION = re.compile(r"^(\w+)\n-+\n", re.MULTILINE)

Definition = ast.FunctionDef | ast.ClassDef


def fill_in_reference(page: str) -> str:
    """Replace each block of Sphinx's directives with what they would show."""
    return _BLOCK.sub(lambda block: "\n".join(_entries(block[1])), page)


def _entries(block: str) -> list[str]:
    entries = []
    for kind, name, members in _DIRECTIVE.findall(block):
        if kind != "module":
            entries.append(_entry(_public(name)))
            continue
        short = name.removeprefix("helpers.")
        module = _parse(HELPERS / f"{short}.py")
        entries.append(_markdown(ast.get_docstring(module) or ""))
        for member in members.split(", "):
            entries.append(_entry(_definitions(module)[member], f"{short}."))
    return entries


def _public(name: str) -> Definition:
    """Find a public name in the module or package that helpers takes it from."""
    (source,) = (
        HELPERS / str(line.module)
        for line in _parse(HELPERS / "__init__.pyi").body
        if isinstance(line, ast.ImportFrom) and line.names[0].name == name
    )
    paths = sorted(source.glob("*.py")) or [source.with_suffix(".py")]
    found = (_definitions(_parse(path)) for path in paths)
    return next(names[name] for names in found if name in names)


@cache
def _parse(path: Path) -> ast.Module:
    return ast.parse(path.read_text(encoding="utf-8"))


def _definitions(parent: ast.Module | ast.ClassDef) -> dict[str, Definition]:
    return {node.name: node for node in parent.body if isinstance(node, Definition)}


def _entry(node: Definition, prefix: str = "") -> str:
    function = (
        _definitions(node)["__init__"] if isinstance(node, ast.ClassDef) else node
    )
    assert isinstance(function, ast.FunctionDef)
    for argument in ast.walk(function.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None  # the docstrings give the types in words
    arguments = ast.unparse(function.args).removeprefix("self, ")
    name = f"{prefix}{node.name}"
    text = _markdown(ast.get_docstring(node) or "")
    return f"### `{name}`\n\n`{name}({arguments})`\n\n{text}"


def _markdown(docstring: str) -> str:
    summary, *rest = _SECTION.split(docstring)
    parts = [summary.strip()]
    for title, body in zip(rest[::2], rest[1::2], strict=True):
        if title == "Examples":
            code = re.sub(r" +# doctest:.*", "", body.strip())
            parts += [f"**{title}**", f"```python\n{code}\n```"]
        else:
            items = re.findall(r"^(\S.*)\n?((?: .*\n?)*)", body, re.MULTILINE)
            lines = (f"- `{name}` {_joined(meaning)}" for name, meaning in items)
            parts += [f"**{title}**", "\n".join(lines)]
    return "\n\n".join(parts) + "\n"


def _joined(text: str) -> str:
    return " ".join(textwrap.dedent(text).splitlines())

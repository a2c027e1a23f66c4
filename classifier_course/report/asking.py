"""Word a question so that each answer is an option that can be pasted."""

import re
import shlex
from collections.abc import Mapping


def ask(question: str, answers: Mapping[str, str]) -> str:
    """`answers` maps each option to what it would do."""
    width = max(map(len, answers))
    lines = [f"  {flag:{width}}    {meaning}" for flag, meaning in answers.items()]
    return "\n".join([question, *map(str.rstrip, lines)])


def option(flag: str, value: object) -> str:
    text = str(value)
    joint = "=" if text.startswith("-") else " "
    # Windows knows only double quotes. Other shells act on some marks within those.
    if text != shlex.quote(text) and not re.search(r'["$`\\]|!(?!=)', text):
        return f'{flag}{joint}"{text}"'
    return f"{flag}{joint}{shlex.quote(text)}"

"""Mend what the theme offers no setting for. Tests cover each mend."""

import re
from typing import Any

from sphinx.application import Sphinx

MENDS = {
    # This one icon would fetch a font of 110 KB.
    r'class="fab fa-git(hub|lab)"': 'class="fa-solid fa-code-branch"',
    # Half a megabyte of script, for icons that the theme's font draws anyway.
    r'<script defer src="[^"]*/fontawesome\.js[^"]*"></script>': "",
    # Voice control needs a button's name to be the words that are on it.
    r'<summary aria-label="Toggle hidden content">': "<summary>",
    r'(search-button-field[^>]*) title="Search" aria-label="Search"': r"\1",
}


def mend_theme(app: Sphinx) -> None:
    templates = getattr(app.builder, "templates", None)
    if templates is None:  # the link checker, for one
        return
    render = templates.render

    def render_and_mend(template: str, context: dict[str, Any]) -> str:
        page: str = render(template, context)
        for fault, mend in MENDS.items():
            page = re.sub(fault, mend, page)
        return page

    templates.render = render_and_mend

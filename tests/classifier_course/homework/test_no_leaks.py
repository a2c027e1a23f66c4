"""No solution, hidden case or marking guide is in what students can get."""

import html
import re
import zipfile

import pytest

from classifier_course.homework.assignment import load_assignment
from tests.support.book import SOURCES


def squeezed(text):
    """Reduce a page, a notebook's JSON or code to its letters and digits."""
    text = html.unescape(re.sub(r"</?span[^>]*>|\\n", "", text))
    return re.sub(r"[^a-z0-9]", "", text.lower())


@pytest.fixture(scope="module")
def secrets():
    found = []
    for path in SOURCES:
        for cell in load_assignment(path.stem).source.cells:
            for kind, region in re.findall(
                r"BEGIN (\w+)(.*)END", cell.source, re.DOTALL
            ):
                if kind == "HIDDEN":
                    found += re.findall(r"\{.*?\}", region, re.DOTALL)
                elif cell.cell_type == "markdown":
                    found += re.findall(r"^- .*", region, re.MULTILINE)
                else:
                    found += [
                        region,
                        *re.findall(r"^ +(\w.{54,})$", region, re.MULTILINE),
                    ]
    return {squeezed(secret) for secret in found}


def leaks(secrets, contents):
    text = squeezed(" ".join(data.decode(errors="ignore") for data in contents))
    return {secret for secret in secrets if secret in text}


def test_the_search_finds_them_all_in_the_sources(secrets):
    assert len(secrets) > 200
    assert leaks(secrets, [path.read_bytes() for path in SOURCES]) == secrets


def test_none_is_in_the_release(secrets):
    handouts = [load_assignment(path.stem).handout() for path in SOURCES]
    assert not leaks(secrets, [data for files in handouts for data in files.values()])


def test_none_is_in_the_wheel(secrets, wheel):
    archive = zipfile.ZipFile(wheel)
    assert not leaks(secrets, map(archive.read, archive.namelist()))


def test_none_is_on_the_site_which_offers_each_release(secrets, site):
    files = [path for path in site.rglob("*.*") if "_static" not in path.parts]
    assert not leaks(secrets, [path.read_bytes() for path in files])
    page = site / "chapters" / "homework.html"
    links = re.findall(r'href="(\S+/hw\d.ipynb)" download', page.read_text("utf-8"))
    for path, link in zip(SOURCES, links, strict=True):
        handout = load_assignment(path.stem).handout()[path.name]
        assert (page.parent / link).read_bytes() == handout

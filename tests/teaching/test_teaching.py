"""The instructor's pack. The site's build checks that each section it names exists."""

import re

import pytest

from tests.support.book import CHAPTERS, ROOT


def page(name):
    return (ROOT / "teaching" / f"{name}.md").read_text(encoding="utf-8")


def test_the_plans_add_up():
    _, short, half_day, weeks = page("plans").split("\n## ")
    for plan, length in [(short, 90), (half_day, 210)]:
        clock = 0
        for hours, minutes, takes in re.findall(r"(\d):(\d+)\*\*, for (\d+)", plan):
            assert 60 * int(hours) + int(minutes) == clock
            clock += int(takes)
        assert clock == length
    taught = [
        sum(map(int, re.findall(r"\| (\d+) min", week)))
        for week in weeks.split("**Week ")[1:]
    ]
    assert taught == [120 - 15 - 15 - 10] * 6


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_the_chapter_has_its_notes_in_order(path):
    notes = page("chapter-notes").split("\n## ")[1:]
    assert len(notes) == len(CHAPTERS)
    text = notes[CHAPTERS.index(path)]
    assert f"{path.name}#" in text
    for part in ("Aims.", "Expect to hear:", "Demonstrate.", "Show of hands."):
        assert f"**{part}**" in text

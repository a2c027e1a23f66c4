"""Work an exercise's box on the site, as a reader does."""

from playwright.sync_api import expect

from tests.support.exercises import CELLS, CHAPTER_OF


class Box:
    def __init__(self, page, name):
        self.name, self.root = name, page.locator(f"[id='exercise-{name}']")
        self.editor = self.root.get_by_role("textbox")
        self.status = self.root.get_by_role("status")

    @classmethod
    def open(cls, page, address, name):
        page.goto(f"{address}/chapters/{CHAPTER_OF[name]}.html")
        return cls(page, name)

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def check(self, code=None):
        """Press Check, and return the feedback with single spaces."""
        if code is not None:
            self.editor.fill(code)
        self.button("Check").click()
        expect(self.status).not_to_have_attribute("data-status", "", timeout=90_000)
        return " ".join(self.status.inner_text().split())

    def solve(self):
        assert self.check(CELLS[self.name].task.solution().text).startswith("Correct.")

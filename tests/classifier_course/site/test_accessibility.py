"""Every page of the built site, for readers who cannot see it or use a mouse."""

import pytest

from tests.support.browser import new_page
from tests.support.site import DESKTOP, PAGES, PHONE, serious_faults, visit

TAB_THROUGH = """() => {
  const all = (kinds) => [...document.querySelectorAll(`article :is(${kinds})`)];
  const wanted = all(`summary, a[href]:not(.headerlink), [type=range], :checked,
    textarea, .exercise button`);
  window.unreached = new Set(wanted.filter((e) => e.checkVisibility()));
  addEventListener("focusin", ({ target }) => {
    const { outlineStyle, boxShadow } = getComputedStyle(target);
    if (outlineStyle !== "none" || boxShadow !== "none") unreached.delete(target);
  });
  Object.assign(all("h1")[0], { tabIndex: -1 }).focus();
  return all("summary, a, input, textarea, button, pre, [tabindex]").length;
}"""


@pytest.mark.parametrize("name", [*PAGES, "search"])
@pytest.mark.parametrize(("theme", "viewport"), [("light", DESKTOP), ("dark", PHONE)])
def test_axe_finds_nothing_serious(browser, site, name, theme, viewport):
    with new_page(browser, color_scheme=theme, viewport=viewport) as (page, _):
        visit(page, site, name)
        assert serious_faults(page) == []


@pytest.mark.parametrize("name", PAGES)
def test_the_tab_key_reaches_every_control_and_shows_where_it_is(browser, site, name):
    with new_page(browser) as (page, _):
        visit(page, site, name)
        for _ in range(page.evaluate(TAB_THROUGH)):
            page.keyboard.press("Tab")
        assert (
            page.evaluate("[...unreached].map((e) => e.outerHTML.slice(0, 80))") == []
        )
        assert (
            page.locator("article img:not([alt]), .xp-panels[aria-label='']").count()
            == 0
        )

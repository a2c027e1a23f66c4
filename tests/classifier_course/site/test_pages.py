"""The built site, in a real Chromium."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.support.book import CHAPTERS, ROOT, interactive_figures
from tests.support.browser import new_page, web_server
from tests.support.site import DESKTOP, PAGES, PHONE, open_everything, visit
from tests.support.weight import first_visit


def state(figure):
    # Pixels, so that a change which a reader could not see does not count.
    bar = figure.locator("form")
    picture = figure.locator(".xp-panels").screenshot(style=".xp-form {opacity: 0}")
    return picture, bar.locator("p").inner_text()


def assert_changes(figure, action):
    picture, caption = state(figure)
    action()
    new_picture, new_caption = state(figure)
    assert new_picture != picture
    assert new_caption != caption


def test_only_the_table_of_contents_is_published(site):
    pages = {
        path.relative_to(site).with_suffix("").as_posix()
        for path in site.rglob("*.html")
    }
    extras = {page for page in pages if page.startswith("_static/")}
    assert pages - extras == {*PAGES, "index", "genindex", "search"}
    sources = [path for path in (site / "_sources").rglob("*") if path.is_file()]
    assert len(sources) == len(PAGES)


@pytest.mark.parametrize("name", PAGES)
def test_every_control_works_from_a_file(browser, site, name):
    with new_page(browser) as (page, problems):
        visit(page, site, name)
        figures = page.locator(".xp:has(form)").all()
        source = ROOT / f"{name}.ipynb"
        assert len(figures) == (interactive_figures(source) if source.exists() else 0)
        for figure in figures:
            drawn_by_python = figure.locator(".xp-panels").inner_html()
            for slider in figure.get_by_role("slider").all():
                slider.press("Home")
                assert_changes(figure, partial(slider.press, "End"))
                label = slider.get_attribute("aria-valuetext")
                slider.press("ArrowLeft")
                assert slider.get_attribute("aria-valuetext") != label
                assert_changes(figure, slider.click)
            for group in figure.get_by_role("radiogroup").all():
                assert_changes(
                    figure, partial(group.locator(":checked").press, "ArrowRight")
                )
                assert_changes(figure, group.locator("input:not(:checked)").first.click)
            # However the player got here, going back gives the very same drawing.
            figure.locator("form").evaluate(
                "form => { form.reset(); form.dispatchEvent(new Event('input')) }"
            )
            restored = figure.locator(".xp-panels").inner_html() == drawn_by_python
            assert restored, figure.locator("p").inner_text()
        assert page.locator("article details[open]").count() == 0
        assert page.locator("mjx-merror, .math:not(:has(mjx-container))").count() == 0
        assert problems == []


@pytest.mark.parametrize("name", PAGES)
def test_nothing_overflows_on_a_phone(browser, site, name):
    with new_page(browser, viewport=PHONE, color_scheme="dark") as (page, problems):
        visit(page, site, name)
        open_everything(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        # Code may scroll inside its box. These may not.
        results = (
            ".xp, .xp-form, p, div.math, mjx-container[display], .output, .output pre"
        )
        too_wide = (
            page.locator("article")
            .locator(results)
            .evaluate_all(
                """all => all.filter(e => e.scrollWidth > e.clientWidth + 1)
                .map(e => e.textContent.slice(0, 60))"""
            )
        )
        assert too_wide == []
        assert problems == []


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_first_screen_has_a_slider_and_the_sidebar_opens(browser, site, viewport):
    with new_page(browser, viewport=viewport) as (page, _):
        page.goto((site / "index.html").as_uri())
        expect(page.get_by_role("slider")).to_be_enabled()
        expect(page.get_by_role("slider")).to_be_in_viewport(ratio=1)
        link = page.locator("nav.bd-links").get_by_role("link", name="4. Thresholds")
        if viewport is DESKTOP:
            page.locator("button.primary-toggle:visible").click()
            expect(link).not_to_be_in_viewport()
        page.locator("button.primary-toggle:visible").click()
        link.click()
        expect(page.locator("article h1")).to_contain_text("Thresholds")


@pytest.mark.parametrize("name", [f"chapters/{path.stem}" for path in CHAPTERS])
def test_the_controls_stay_with_every_whole_panel_on_a_phone(browser, site, name):
    with new_page(browser, viewport=PHONE) as (page, _):
        visit(page, site, name)
        bar = page.locator(".bd-header-article").bounding_box()["height"]
        for figure in page.locator(".xp:has(form)").all():
            for panel in figure.locator("svg").all():
                top = panel.bounding_box()["y"] - bar
                page.evaluate("top => scrollBy({top, behavior: 'instant'})", top)
                form, box = figure.locator("form").bounding_box(), panel.bounding_box()
                assert form["y"] + form["height"] <= PHONE["height"] + 1
                assert box["y"] + box["height"] <= form["y"] + 1


def test_no_chapter_is_heavy(browser, site):
    weights = [first_visit(browser, site, path.stem)[0] for path in CHAPTERS]
    assert max(weights) < 800_000


def test_figures_follow_the_theme_but_print_in_black(browser, site):
    def brightness():
        fill = page.locator(".xp text").first.evaluate("e => getComputedStyle(e).fill")
        return int(fill.removeprefix("rgb(").split(",")[0])

    with new_page(browser) as (page, _):
        visit(page, site, "chapters/welcome")
        assert brightness() < 60
        page.emulate_media(color_scheme="dark")
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")
        assert brightness() > 190
        page.emulate_media(media="print")
        assert brightness() == 0


def test_without_javascript_a_figure_is_a_picture(browser, site):
    with new_page(browser, java_script_enabled=False) as (page, _):
        page.goto((site / "chapters/welcome.html").as_uri())
        expect(page.locator(".xp svg").first).to_be_visible()
        assert page.locator("[data-slot]:empty").count() == 0
        expect(page.get_by_role("slider")).to_be_disabled()


def test_search_finds_a_chapter(browser, site):
    with web_server(site) as address, new_page(browser) as (page, problems):
        page.goto(f"{address}/chapters/welcome.html")
        page.locator(".search-button__button:visible").first.click()
        page.keyboard.type("harmonic")
        page.keyboard.press("Enter")
        expect(page.locator("ul.search").first).to_contain_text("Precision, recall")
        assert problems == []

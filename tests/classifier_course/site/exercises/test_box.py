"""The editor, the download and the kept answers, in a real browser."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support.boxes import Box
from tests.support.browser import new_page, web_server
from tests.support.exercises import CELLS
from tests.support.site import PHONE

STUB = CELLS["flag"].starter
RIGHT = CELLS["flag"].task.solution().text


@pytest.fixture
def page(browser):
    with new_page(browser) as (opened, _):
        yield opened


def test_python_waits_for_a_touch_and_shows_its_progress(page, served):
    asked, held = [], []
    page.context.on("request", lambda request: asked.append(request.url))
    page.context.route("**/numpy.zip", lambda route: held.append(route))
    box = Box.open(page, served, "flag")
    box.editor.focus()
    page.keyboard.press("Tab")  # only passing through
    page.wait_for_load_state("networkidle")
    assert [url for url in asked if "/python/" in url] == []
    box.editor.click()
    bar = box.root.get_by_role("progressbar", name="Downloading Python")
    page.wait_for_function("bar => bar.value > 0.5", arg=bar.element_handle())
    held[0].continue_()
    assert box.check(RIGHT).startswith("Correct.")
    expect(bar).to_be_hidden()


def test_the_editor_indents_and_lets_the_keyboard_go(page, served):
    box = Box.open(page, served, "flag")
    box.editor.fill("")
    page.keyboard.type("def flag(scores, cut):\nflags = []\nfor s in scores:  # each\n")
    page.keyboard.type("flags.append(s >= cut)\n")
    page.keyboard.press("Backspace")
    page.keyboard.type("return flags")
    typed = box.editor.input_value()
    assert [len(line) - len(line.lstrip()) for line in typed.split("\n")] == [
        0,
        4,
        4,
        8,
        4,
    ]
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("Tab")
    assert box.editor.input_value() == "    " + typed.replace("\n", "\n    ")
    page.keyboard.press("Shift+Tab")
    assert box.editor.input_value() == typed
    page.keyboard.press("ControlOrMeta+z")
    assert box.editor.input_value().startswith("    def")
    page.keyboard.press("ControlOrMeta+Shift+z")
    page.keyboard.press("Control+Enter")
    expect(box.status).to_contain_text("Correct.", timeout=60_000)
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(box.button("Check")).to_be_focused()


def test_a_phone_has_buttons_to_indent(browser, served):
    with new_page(browser, viewport=PHONE, is_mobile=True, has_touch=True) as (page, _):
        box = Box.open(page, served, "flag")
        box.editor.fill("def flag(a, b):\nreturn a >= b")
        for name in ("Indent", "Indent", "Outdent"):
            box.button(name).tap()
        expect(box.editor).to_be_focused()
        expect(box.editor).to_have_css("font-size", "16px")  # or iOS zooms in
        assert box.check().startswith("Correct.")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("while True: print('again')", "stopped after 5 seconds"),
        ("import itertools; sum(itertools.count())", "stopped after 10 seconds"),
        ("import os; os._exit(1)", "Python crashed"),
        ("flag(a, b)", "RecursionError"),
        ("input()", "EOFError"),
        ("np.ones(10**9)", "Error"),
    ],
)
def test_a_runaway_is_stopped_and_the_next_check_works(page, served, body, words):
    box = Box.open(page, served, "flag")
    assert words in box.check(f"def flag(a, b):\n    {body}")
    assert box.check(RIGHT).startswith("Correct.")


@pytest.mark.parametrize(
    ("file", "reply"),
    [
        ("exercise-worker.js*", None),
        ("pyodide.asm.js*", None),
        ("pyodide.asm.wasm", None),
        ("pyodide.asm.wasm", {"status": 200, "body": "Please sign in"}),
        ("numpy.zip", {"status": 503}),
    ],
)
def test_a_failed_download_can_be_tried_again(page, served, file, reply):
    page.context.route(
        f"**/{file}", lambda r: r.fulfill(**reply) if reply else r.abort()
    )
    box = Box.open(page, served, "flag")
    assert "could not be downloaded" in box.check(RIGHT)
    page.context.unroute(f"**/{file}")
    assert box.check().startswith("Correct.")


def test_from_a_folder_the_box_says_how_to_serve_the_site(browser, site):
    with new_page(browser) as (page, problems):
        box = Box.open(page, site.as_uri(), "flag")
        expect(box.root.get_by_text("make serve")).to_be_visible()
        assert box.check(RIGHT).startswith("Not checked. Serve the site")
        assert problems == []


@pytest.mark.parametrize("by_key", [False, True])
def test_start_again_can_be_undone(page, served, by_key):
    box = Box.open(page, served, "flag")
    box.solve()
    box.button("Start again").click()
    expect(box.editor).to_have_value(STUB)
    expect(box.status).to_be_empty()
    expect(box.root.get_by_text("Done")).to_be_hidden()
    if by_key:
        page.keyboard.press("ControlOrMeta+z")
    else:
        box.button("Undo").click()
    page.reload()
    expect(box.editor).to_have_value(RIGHT)
    expect(box.root.get_by_text("Done")).to_be_visible()


def test_an_edit_withdraws_correct_and_a_pasted_case_runs(page, served):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    box = Box.open(page, served, "flag")
    box.solve()
    box.editor.press("ControlOrMeta+End")
    page.keyboard.type(" + 7\n")
    expect(box.status).to_be_empty()
    expect(box.root.get_by_text("Done earlier")).to_be_visible()
    box.check()
    example = box.status.locator("pre").inner_text()
    page.evaluate("text => navigator.clipboard.writeText(text)", example)
    box.editor.press("ControlOrMeta+v")
    box.check()
    expect(box.root.locator(".exercise-printed")).to_contain_text("array([7, 8])")


def test_an_answer_can_call_the_one_above_it(page, served):
    Box.open(page, served, "flag").editor.fill("def flag(a, b):\n    return 123")
    said = Box(page, "threshold_for_recall").check(
        "def threshold_for_recall(y, scores, target):\n    return flag(scores, 0)"
    )
    assert said.endswith("yours: 123")


def test_two_tabs_share_their_work_and_the_welcome_page_clears_it(page, served):
    box, other = Box.open(page, served, "flag"), page.context.new_page()
    Box.open(other, served, "scores_for").editor.fill("half an answer")
    box.solve()
    expect(Box(other, "flag").editor).to_have_value(RIGHT)
    expect(Box(page, "scores_for").editor).to_have_value("half an answer")
    link = page.locator("nav.bd-links").get_by_role("link", name="4. Thresholds")
    expect(link).to_contain_text("1 of 3")

    other.get_by_role("link", name="exercises done").click()
    expect(other.get_by_text("You have done 1 of the")).to_be_visible()
    expect(other.get_by_role("cell", name="4. Thresholds")).to_contain_text("1 of 3")
    for reply, left in [("dismiss", RIGHT), ("accept", STUB)]:
        other.once("dialog", lambda dialog, reply=reply: getattr(dialog, reply)())
        other.get_by_role("button", name="Clear my answers").click()
        expect(box.editor).to_have_value(left)
    expect(link.locator("span")).to_be_hidden()
    assert (
        page.evaluate("Object.keys(localStorage).filter((k) => /^eval/.test(k))") == []
    )


def test_an_answer_kept_in_format_1_outlasts_a_new_build(page, site, tmp_path):
    shutil.copytree(site, tmp_path, dirs_exist_ok=True)
    chapter = tmp_path / "chapters" / "04-thresholds.html"
    with web_server(tmp_path) as address:
        box = Box.open(page, address, "flag")
        page.evaluate("""() => {
          const key = "evaluating-classifiers:v1:";
          localStorage[`${key}flag`] = '{"code": "mine", "passed": "old"}';
          localStorage[`${key}scores_for`] = '{"code": ';
        }""")
        html = chapter.read_text("utf-8").replace("return ...", "return ...  # new")
        chapter.write_text(html, "utf-8")
        page.reload()
        expect(box.editor).to_have_value("mine")
        expect(box.root.get_by_text("Done earlier")).to_be_visible()
        assert Box(page, "scores_for").editor.input_value().endswith("# new")


def test_with_no_storage_the_box_works_and_says_so(page, served):
    page.add_init_script(
        "Storage.prototype.setItem = () => { throw new Error('full') }"
    )
    box = Box.open(page, served, "flag")
    box.solve()
    expect(box.root.get_by_text("will not keep your answer")).to_be_visible()
    expect(box.editor).to_have_value(RIGHT)

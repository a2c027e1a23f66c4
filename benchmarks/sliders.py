"""Time from a key press on a slider to the painted figure: ``make benchmark``.

In one JupyterLab notebook, the threshold explorer runs beside ipywidgets' ``interact``
drawing the same five panels. Then every slider on the built site is timed.
"""

import platform
import tempfile
from pathlib import Path

import nbformat
import numpy as np
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import Browser, Locator

from classifier_course.outputs import METADATA
from tests.support.browser import chromium, command, jupyterlab, new_page, open_notebook

SITE = Path(__file__).parent.parent / "_build" / "html" / "chapters"
PRESSES, WARM_UP = 100, 4

SETUP = """
import numpy as np
from IPython.display import display
from ipywidgets import interact
from scipy.special import expit
from helpers import threshold_explorer
from helpers.explorable import picture
from helpers.threshold_figure import draw_explorer
from helpers.inputs import check_inputs

rng = np.random.default_rng(1)
y = rng.random(1000) < 0.3
scores = expit(rng.normal(size=1000) + 1.6 * (y - 0.5))
cases = check_inputs(y, scores, None)
picture.PNG_DPI = 100  # matplotlib's default, so that interact draws no extra pixels

def show(axes, update, threshold):
    caption = update(threshold)
    data, metadata = picture.png_bundle([ax.figure for ax in axes], caption)
    display(data, metadata=metadata, raw=True)
"""
CONTENDERS = {
    "threshold_explorer": "threshold_explorer(y, scores)",
    "interact, drawing the figure anew": """
@interact(threshold=draw_explorer(cases)[2])
def anew(threshold):
    show(*draw_explorer(cases)[:2], threshold)
""",
    "interact, keeping its artists and layout": """
axes, update, control = draw_explorer(cases)
for ax in axes:
    ax.figure.draw_without_rendering()
    ax.figure.set_layout_engine("none")
@interact(threshold=control)
def kept(threshold):
    show(axes, update, threshold)
""",
}

# The clock starts at the key event and stops once the frame that shows the new figure
# has been painted: a task queued from requestAnimationFrame runs just after that.
ARM = """(box) => {
  const picture = () => box.querySelector("img")?.src;
  const before = picture();
  let start;
  const note = (event) => (start = event.timeStamp);
  addEventListener("keydown", note, { capture: true, once: true });
  window.painted = new Promise((resolve, reject) => {
    setTimeout(reject, 10000, "The figure did not change.");
    const observer = new MutationObserver(async () => {
      if (before && (picture() ?? before) === before) return;
      observer.disconnect();
      if (before) await box.querySelector("img").decode();
      requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => resolve(performance.now() - start);
        channel.port2.postMessage(0);
      });
    });
    observer.observe(box, { childList: true, characterData: true, subtree: true });
  });
}"""


def time_presses(box: Locator, slider: Locator) -> tuple[float, float]:
    """Step two stops each way, over and over. Return the median and p95 in ms."""
    page, times = box.page, []
    box.evaluate("e => e.scrollIntoView({block: 'center', behavior: 'instant'})")
    slider.click()  # to the middle of a native slider
    page.wait_for_timeout(1500)
    for press in range(WARM_UP + PRESSES):
        box.evaluate(ARM)
        page.keyboard.press("ArrowUp" if press % 4 < 2 else "ArrowDown")
        times.append(page.evaluate("window.painted"))
        page.wait_for_timeout(60 + press % 17)  # out of step with the screen's frames
    median, p95 = np.percentile(times[WARM_UP:], [50, 95])
    return float(median), float(p95)


def in_jupyterlab(browser: Browser) -> None:
    cells = [new_code_cell(code.strip()) for code in (SETUP, *CONTENDERS.values())]
    with tempfile.TemporaryDirectory() as folder:
        notebook = new_notebook(cells=cells, metadata=METADATA)
        nbformat.write(notebook, Path(folder, "race.ipynb"))
        with jupyterlab(Path(folder)) as url, new_page(browser) as (page, _):
            open_notebook(page, url.format("race.ipynb"))
            command(page, "notebook:run-cell-and-select-next")
            ours = None
            for name in CONTENDERS:
                output = page.locator(".jp-Cell.jp-mod-active .jp-Cell-outputArea")
                command(page, "notebook:run-cell")
                slider = output.locator("input[type=range]:enabled, .noUi-handle")
                slider.wait_for()
                median, p95 = time_presses(output, slider)
                ours = ours or median
                print(f"| {name} | {median:.1f} | {p95:.1f} | {median / ours:.1f}× |")
                command(page, "notebook:move-cursor-down")


def on_the_site(browser: Browser) -> None:
    for path in sorted(SITE.glob("*.html")):
        with new_page(browser) as (page, _):
            page.goto(path.as_uri())
            for figure in page.locator(".xp:has(input[type=range])").all():
                slider = figure.get_by_role("slider").first
                panels = figure.locator("svg").count()
                median, p95 = time_presses(figure, slider)
                name = f"{path.stem}: {slider.get_attribute('aria-label')}"
                print(f"| {name} | {panels} | {median:.1f} | {p95:.1f} |")


if __name__ == "__main__":
    with chromium() as running:
        print(f"Chromium {running.version}, {platform.system()} {platform.machine()}\n")
        print("| In JupyterLab | Median, ms | p95, ms | Ratio |\n|---|--:|--:|--:|")
        in_jupyterlab(running)
        print("\n| On the site | Panels | Median, ms | p95, ms |\n|---|--:|--:|--:|")
        on_the_site(running)

"""Time an exercise on the built site, beside a page that only starts Pyodide."""

import tomllib
from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import Browser, Page

from classifier_course.site.exercises.runtime import FOLDER
from tests.support.browser import chromium, new_page, web_server

ROOT = Path(__file__).parents[1]
SITE = ROOT / "_build" / "html"
ANSWERS = ROOT / "tests" / "helpers" / "exercises" / "answers" / "second"
ROUNDS = 7
# The same files as the site's, fetched side by side in a worker, as the site does.
BARE = """async (folder) => {
  const code = `
    const numpy = fetch("${folder}numpy.zip").then((reply) => reply.arrayBuffer());
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
      [import("${folder}pyodide.js"), import("${folder}pyodide.asm.js")]);
    const pyodide = await loadPyodide({ indexURL: "${folder}", createPyodideModule });
    const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
    pyodide.unpackArchive(await numpy, "zip", { extractDir });
    pyodide.runPython("import numpy");
    postMessage(0);`;
  const start = performance.now();
  const script = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  const worker = new Worker(script, { type: "module" });
  await new Promise((done) => (worker.onmessage = done));
  return performance.now() - start;
}"""
# Setting the value is no touch, so the first check finds Python not yet started.
CHECK = """async ([name, code]) => {
  const box = document.getElementById(`exercise-${name}`);
  const status = box.querySelector("[role=status]");
  box.querySelector("textarea").value = code;
  const start = performance.now();
  box.querySelector(".exercise-check").click();
  await new Promise((done) => {
    const observer = new MutationObserver(() => status.dataset.status && done());
    observer.observe(status, { childList: true });
  });
  if (status.dataset.status === "not checked") throw new Error(status.textContent);
  return performance.now() - start;
}"""


def milliseconds(page: Page, script: str, argument: object) -> float:
    return float(page.evaluate(script, argument))


def first_feedback(browser: Browser, address: str) -> list[float]:
    """Time bare Pyodide and then a wrong answer, each with an empty cache."""
    wrong = ["flag", "def flag(scores, threshold): return scores > threshold"]
    times = []
    for script, argument in [(BARE, f"{address}/_static/{FOLDER}/"), (CHECK, wrong)]:
        with new_page(browser) as (page, _):
            page.goto(
                f"{address}/chapters/04-thresholds.html", wait_until="networkidle"
            )
            times.append(milliseconds(page, script, argument))
    return times


def later_checks(browser: Browser, address: str) -> list[float]:
    """Time each model-written answer that needs no library but NumPy."""
    times = []
    for path in sorted(ANSWERS.glob("*.toml")):
        (chapter,) = SITE.glob(f"chapters/{path.stem}-*.html")
        with new_page(browser) as (page, _):
            page.goto(f"{address}/chapters/{chapter.name}")
            tries = [
                [name, answer["code"]]
                for name, kinds in tomllib.loads(path.read_text("utf-8")).items()
                if page.locator(f"#exercise-{name} textarea").count()
                for answer in kinds["right"] + kinds["slip"]
                if not any(n in answer["code"] for n in ("pandas", "scipy", "sklearn"))
            ]
            times += [milliseconds(page, CHECK, each) for each in tries][1:]
    return times


if __name__ == "__main__":
    with chromium() as running, web_server(SITE) as served:
        rounds = [first_feedback(running, served) for _ in range(ROUNDS)]
        later = later_checks(running, served)
    bare, ours = map(median, zip(*rounds, strict=True))
    print("| | Median, ms | Ratio |\n|---|--:|--:|")
    print(f"| Start Pyodide, and import NumPy | {bare:,.0f} | |")
    print(f"| First feedback | {ours:,.0f} | {ours / bare:.2f} |")
    print(f"| A later check | {median(later):.1f} | |")
    print(f"\n{len(later)} later checks; p95 {np.percentile(later, 95):.0f} ms.")

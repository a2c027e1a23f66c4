// Join each exercise's editor, buttons and feedback. Python decides what is said.
const FROM_FILE = location.protocol === "file:";
const TROUBLE = {
  file: "Serve the site as described above, and your answer can be checked.",
  download:
    "Python could not be downloaded. Check your connection, and press Check to try " +
    "again. If that fails too, reload the page.",
  slow:
    `Your code was stopped after ${2 * SETTINGS.seconds} seconds. Is there a loop ` +
    "that never ends, or a huge calculation?",
  crashed:
    "Python crashed while it ran your code. Does it make something huge, or call " +
    "itself without end? Python will start again at the next check.",
};

function mountExercise(area, place, all) {
  const box = area.closest(".exercise");
  const part = (name) => box.querySelector(`.exercise-${name}`);
  const { name, task } = area.dataset;
  const { replace, shift } = makeEditor(area);
  let passed = null; // the code that last passed
  let kept = "null"; // the JSON last in storage, so that only a real change is followed
  let discarded = null; // what Start again removed, until the next edit
  let latest = 0; // numbers the checks, so that an outdated reply is dropped

  function redraw() {
    area.style.height = "auto"; // so that it can shrink too
    area.style.height = `${area.scrollHeight + area.offsetHeight - area.clientHeight}px`;
    part("done").hidden = !passed;
    part("done").textContent = passed === area.value ? "✓ Done" : "✓ Done earlier";
    part("reset").textContent = discarded ? "Undo" : "Start again";
  }

  function save() {
    const untouched = area.value === area.defaultValue && !passed;
    const [before, answer] = [kept, untouched ? null : { code: area.value, passed }];
    kept = JSON.stringify(answer);
    part("unsaved").hidden = answers.set(name, answer);
    if (!part("unsaved").hidden) kept = before;
    redraw();
  }

  function dropFeedback() {
    latest += 1;
    show({});
  }

  function followStorage() {
    const answer = answers.get(name);
    if (JSON.stringify(answer) === kept) return;
    kept = JSON.stringify(answer);
    const code = answer?.code ?? area.defaultValue;
    if (area.value !== code) {
      area.value = code;
      dropFeedback();
    }
    [passed, discarded] = [answer?.passed ?? null, null];
    redraw();
  }

  function show({ status = "", heading, message, example, printed = "", elsewhere }) {
    const make = (tag, textContent) =>
      Object.assign(document.createElement(tag), { textContent });
    const feedback = part("feedback");
    feedback.dataset.status = status;
    feedback.replaceChildren();
    if (message) feedback.appendChild(make("p", ` ${message}`)).prepend(make("b", heading));
    if (example) feedback.appendChild(make("pre", example)).tabIndex = 0;
    part("elsewhere").hidden = !elsewhere;
    part("printed").hidden = !printed;
    part("printed").lastChild.textContent = printed;
  }

  function showTrouble(kind) {
    show({ status: "not checked", heading: "Not checked.", message: TROUBLE[kind] });
  }

  function showLoading(share) {
    const [words, bar] = part("loading").children;
    part("loading").hidden = share === null;
    words.textContent = share < 1 ? "Downloading Python" : "Starting Python";
    if (share < 1) bar.value = share;
    else bar.removeAttribute("value");
  }

  // The progress bar moves to whichever box was touched last.
  function claimProgress() {
    if (python.onProgress === showLoading) return;
    python.onProgress(null);
    python.onProgress = showLoading;
  }

  function warmUp() {
    if (FROM_FILE || python.failed) return; // after a failure, only Check tries again
    claimProgress();
    python.start().catch(() => {});
  }

  async function check() {
    if (FROM_FILE) return showTrouble("file");
    const number = ++latest;
    claimProgress();
    show({ message: "Checking…" });
    try {
      const code = area.value;
      const above = [...all].slice(0, place).map((other) => other.value);
      const feedback = await python.check(task, code, ...above);
      if (number !== latest) return;
      show(feedback);
      if (feedback.status === "correct") {
        passed = code;
        save();
      }
    } catch (error) {
      if (number !== latest) return;
      showTrouble(error instanceof StoppedError ? error.message : "download");
    }
  }

  // Or undo that, if it was the last thing done. Ctrl+Z undoes it too.
  function startAgain() {
    const untouched = area.value === area.defaultValue;
    const going = discarded || (untouched && !passed) ? null : { code: area.value, passed };
    const coming = discarded ?? { code: area.defaultValue, passed: null };
    replace(0, area.value.length, coming.code);
    [passed, discarded] = [coming.passed, going];
    dropFeedback();
    save();
  }

  area.addEventListener("click", warmUp);
  area.addEventListener("input", () => {
    if (area.value === discarded?.code) passed = discarded.passed;
    discarded = null;
    if (part("feedback").dataset.status === "correct") dropFeedback(); // no longer known
    save();
    warmUp();
  });
  area.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      check();
    }
  });
  part("check").onclick = check;
  part("reset").onclick = startAgain;
  part("indent").onclick = () => shift(1);
  part("outdent").onclick = () => shift(-1);
  // Or a phone would put its keyboard away at each press.
  part("indent").onmousedown = part("outdent").onmousedown = (e) => e.preventDefault();
  part("check").disabled = part("reset").disabled = false;
  part("from-file").hidden = !FROM_FILE;

  answers.watch(followStorage);
  addEventListener("resize", redraw);
  redraw();
}

document.querySelectorAll(".exercise textarea").forEach(mountExercise);

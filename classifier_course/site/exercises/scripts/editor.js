// Make a textarea indent as a code editor does.
const INDENT = "    ";

// Returns replace(start, end, text), which Ctrl+Z can undo, and shift(by), which
// indents the selected lines for 1 and outdents them for -1.
function makeEditor(area) {
  const lineStart = (at) => area.value.slice(0, at).lastIndexOf("\n") + 1;
  const beforeCaret = () =>
    area.value.slice(lineStart(area.selectionStart), area.selectionStart);
  const hasSelection = () => area.selectionStart !== area.selectionEnd;

  // execCommand is the only way to edit that keeps the browser's undo history.
  function replace(start, end, text) {
    area.focus();
    area.setSelectionRange(start, end);
    document.execCommand(text ? "insertText" : "delete", false, text);
  }

  function shift(by) {
    const { selectionStart, selectionEnd, value } = area;
    const start = lineStart(selectionStart);
    // A selection that ends at the start of a line does not include that line.
    const last = hasSelection() ? selectionEnd - 1 : selectionEnd;
    const end = `${value}\n`.indexOf("\n", last);
    const before = value.slice(start, end);
    const after = before.replace(by > 0 ? /^/gm : /^ {1,4}/gm, by > 0 ? INDENT : "");
    if (after === before) return false;
    replace(start, end, after);
    const caret = Math.max(start, selectionStart + after.length - before.length);
    if (selectionStart === selectionEnd) area.setSelectionRange(caret, caret);
    else area.setSelectionRange(start, start + after.length);
    return true;
  }

  // Phones name no keys, but they do say what a key is about to do.
  area.addEventListener("beforeinput", (event) => {
    const line = beforeCaret();
    const { selectionStart, selectionEnd } = area;
    if (event.inputType === "insertLineBreak") {
      event.preventDefault();
      const opens = /:\s*(#.*)?$/.test(line) && !line.trim().startsWith("#");
      replace(selectionStart, selectionEnd, `\n${line.match(/^ */)}${opens ? INDENT : ""}`);
    } else if (event.inputType === "deleteContentBackward" && !hasSelection()) {
      // Select the whole step, and the browser deletes it.
      if (/^( {4})+$/.test(line)) area.selectionStart -= INDENT.length;
    }
  });

  area.addEventListener("paste", (event) => {
    event.preventDefault();
    // Python refuses these two, and they look just like spaces.
    const pasted = event.clipboardData.getData("text/plain");
    const text = pasted.replace(/\t/g, INDENT).replace(/\u00a0/g, " ").replace(/\r/g, "");
    // A failing case belongs at the margin, not inside the function.
    const toMargin = text.includes("\n# expected:") && !beforeCaret().trim();
    const start = toMargin ? lineStart(area.selectionStart) : area.selectionStart;
    if (text) replace(start, area.selectionEnd, text);
  });

  // Tab passes through until the reader starts to edit, and again after Escape.
  let editing = false;
  for (const event of ["input", "click"]) area.addEventListener(event, () => (editing = true));
  area.addEventListener("blur", () => (editing = false));
  area.addEventListener("keydown", (event) => {
    if (event.key.startsWith("Arrow") || event.key === "Home" || event.key === "End") {
      editing = true;
    } else if (event.key === "Escape") {
      editing = false;
    } else if (event.key === "Tab" && editing && shift(event.shiftKey ? -1 : 1)) {
      event.preventDefault();
    }
  });
  return { replace, shift };
}

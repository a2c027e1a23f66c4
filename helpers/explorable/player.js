// Swaps in SVG that Python drew. It knows nothing about statistics.
// Returns show(position), where a position holds one index per control.
async function mountExplorable(form, onMove) {
  const bytes = Uint8Array.from(atob(form.dataset.recording), (c) => c.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { labels, tracks, captions } = await new Response(stream).json();

  const controls = Object.entries(labels).map(([name, texts]) => ({
    input: form.elements.namedItem(name),
    texts,
  }));
  // Parsed in advance, so that moving a slider has nothing to do but patch.
  const slots = tracks.map(({ looks, at }, n) => {
    const node = form.parentNode.querySelector(`[data-slot="${n}"]`);
    const parse = (innerHTML) => Object.assign(node.cloneNode(), { innerHTML });
    return { node, looks: looks.map(parse), at };
  });
  const caption = form.querySelector("p");

  function show(position) {
    let stop = 0;
    controls.forEach(({ input, texts }, n) => {
      stop = stop * texts.length + position[n];
      if (Number(input.value) !== position[n]) input.value = position[n];
      if (input.type === "range") {
        input.nextElementSibling.firstChild.data = texts[position[n]];
        input.setAttribute("aria-valuetext", texts[position[n]]);
      }
    });
    for (const { node, looks, at } of slots) patchNode(node, looks[at[stop]]);
    caption.firstChild.data = captions[stop];
  }

  form.addEventListener("input", () => {
    const position = controls.map(({ input }) => Number(input.value));
    show(position);
    onMove?.(position);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  form.querySelector("fieldset").disabled = false;
  return show;
}

// Editing a node in place spares the browser most of the work of laying it out again.
function patchNode(node, wanted) {
  if (node.isEqualNode(wanted)) return;
  const shape = (n) => `${n.nodeName} ${n.getAttributeNames?.()}`;
  if (shape(node) !== shape(wanted)) return node.replaceWith(wanted.cloneNode(true));
  node.nodeValue = wanted.nodeValue;
  for (const name of wanted.getAttributeNames?.() ?? []) {
    const value = wanted.getAttribute(name);
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  if (wanted.childNodes.length !== node.childNodes.length) {
    node.replaceChildren(...wanted.cloneNode(true).childNodes);
  } else {
    wanted.childNodes.forEach((child, n) => patchNode(node.childNodes[n], child));
  }
}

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
  const slots = tracks.map((_, n) => form.parentNode.querySelector(`[data-slot="${n}"]`));
  const caption = form.querySelector("p");
  const shown = [];

  function show(position) {
    let stop = 0;
    controls.forEach(({ input, texts }, n) => {
      stop = stop * texts.length + position[n];
      input.value = position[n];
      if (input.type === "range") {
        input.nextElementSibling.firstChild.data = texts[position[n]];
        input.setAttribute("aria-valuetext", texts[position[n]]);
      }
    });
    tracks.forEach(({ looks, at }, n) => {
      if (shown[n] === at[stop]) return;
      shown[n] = at[stop];
      const wanted = slots[n].cloneNode();
      wanted.innerHTML = looks[at[stop]];
      patchNode(slots[n], wanted);
    });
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
  const shape = (n) => `${n.nodeName} ${n.getAttributeNames?.()}`;
  if (shape(node) !== shape(wanted)) return node.replaceWith(wanted);
  if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
  for (const { name, value } of wanted.attributes ?? []) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  const children = [...wanted.childNodes];
  if (children.length !== node.childNodes.length) node.replaceChildren(...children);
  else children.forEach((child, n) => patchNode(node.childNodes[n], child));
}

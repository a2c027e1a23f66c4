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
        input.nextElementSibling.textContent = texts[position[n]];
        input.setAttribute("aria-valuetext", texts[position[n]]);
      }
    });
    tracks.forEach(({ looks, at }, n) => {
      if (shown[n] !== at[stop]) slots[n].innerHTML = looks[at[stop]];
      shown[n] = at[stop];
    });
    caption.textContent = captions[stop];
  }

  form.addEventListener("input", () => {
    const position = controls.map(({ input }) => Number(input.value));
    (onMove ?? show)(position);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  form.querySelector("fieldset").disabled = false;
  return show;
}

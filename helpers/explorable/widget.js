// Joins the player to its ipywidgets model. Python appends this to player.js.
export default {
  async render({ model, el }) {
    el.innerHTML = model.get("markup");
    if (!el.querySelector("form")) return; // a picture, with no controls
    let latest;
    function tellPython() {
      model.set("position", latest);
      model.save_changes();
    }
    const show = await mountExplorable(el.querySelector("form"), (position) => {
      latest = position;
      // Paint first: the picture does not depend on the kernel.
      requestAnimationFrame(() => setTimeout(tellPython));
    });
    const follow = () => show(model.get("position"));
    model.on("change:position", follow);
    follow();
    return () => model.off("change:position", follow);
  },
};

// Joins the player to its ipywidgets model. Python appends this to player.js.
export default {
  async render({ model, el }) {
    el.innerHTML = model.get("markup");
    const show = await mountExplorable(el.querySelector("form"), (position) => {
      model.set("position", position);
      model.save_changes();
    });
    const follow = () => show(model.get("position"));
    model.on("change:position", follow);
    follow();
    return () => model.off("change:position", follow);
  },
};

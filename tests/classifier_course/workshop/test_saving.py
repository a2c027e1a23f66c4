"""What the server does to a notebook's widgets as it is saved."""

import json
from types import SimpleNamespace

import pytest

from classifier_course.workshop.saving import STATE, VIEW, keep_figures


def notebook(states, text="[Run this cell to draw it] Figure"):
    data = {VIEW: {"model_id": "figure"}, "image/png": "...", "text/plain": text}
    metadata = {} if states is None else {"widgets": {STATE: {"state": states}}}
    return {"cells": [{"outputs": [{"data": data}]}, {}], "metadata": metadata}


def saved(content, folder):
    model = {"type": "notebook", "content": content}
    keep_figures(model, "a.ipynb", SimpleNamespace(root_dir=str(folder)))
    return content


def test_a_lost_widget_and_its_parts_are_carried_over_and_nothing_else(tmp_path):
    family = {"figure": {"state": {"layout": "IPY_MODEL_part"}}, "part": {"state": {}}}
    (tmp_path / "a.ipynb").write_text(json.dumps(notebook(family | {"stale": {}})))
    assert saved(notebook({"new": {}}), tmp_path) == notebook(family | {"new": {}})


@pytest.mark.parametrize("states", [{}, None])
def test_a_figure_whose_widget_is_gone_becomes_its_picture(tmp_path, states):
    (output,) = saved(notebook(states), tmp_path)["cells"][0]["outputs"]
    assert list(output["data"]) == ["image/png", "text/plain"]


def test_other_widgets_are_left_alone_if_saving_them_is_turned_off(tmp_path):
    assert saved(notebook(None, "IntSlider()"), tmp_path) == notebook(
        None, "IntSlider()"
    )

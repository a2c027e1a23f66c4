"""A Jupyter server extension that keeps a saved notebook's figures working.

JupyterLab saves the state of only those widgets that the running kernel made. After a
restart, the next save would leave each figure pointing at a widget that is gone.
"""

import json
import re
from typing import Any

VIEW = "application/vnd.jupyter.widget-view+json"
STATE = "application/vnd.jupyter.widget-state+json"
_CHILD = re.compile(r'"IPY_MODEL_([\w-]+)"')

States = dict[str, Any]  # by the id of each widget's model


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(keep_figures)


def keep_figures(model: Any, path: str, contents_manager: Any, **_: Any) -> None:
    """Carry lost widgets over from the file. Failing that, leave their pictures."""
    if model.get("type") != "notebook" or "content" not in model:
        return
    notebook = model["content"]
    outputs = [out for cell in notebook["cells"] for out in cell.get("outputs", [])]
    shown = [out["data"] for out in outputs if VIEW in out.get("data", {})]
    if "widgets" not in notebook["metadata"]:
        # Saving widgets is turned off, so other people's are none of our business.
        for data in shown:
            if "Run this cell to draw it" in str(data.get("text/plain")):
                del data[VIEW]
        return

    saved = _states(notebook)
    lost = [data for data in shown if data[VIEW]["model_id"] not in saved]
    earlier = _states_on_disk(contents_manager, path) if lost else {}
    for data in lost:
        if family := _family(data[VIEW]["model_id"], earlier):
            saved.update(family | saved)
        else:
            del data[VIEW]


def _states(notebook: Any) -> States:
    states: States = notebook["metadata"]["widgets"][STATE]["state"]
    return states


def _states_on_disk(contents_manager: Any, path: str) -> States:
    try:
        with open(f"{contents_manager.root_dir}/{path}", encoding="utf-8") as file:
            return _states(json.load(file))
    except (OSError, ValueError, KeyError):  # a first save, or none with widgets
        return {}


def _family(model_id: str, states: States) -> States:
    """Return a widget's state, and that of each widget that it is made of."""
    family: States = {}
    waiting = [model_id]
    while waiting:
        if (member := waiting.pop()) in states and member not in family:
            family[member] = states[member]
            waiting += _CHILD.findall(json.dumps(states[member]))
    return family

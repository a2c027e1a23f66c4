import base64
import io

import ipywidgets
import matplotlib
import numpy as np
import pytest
import traitlets
from PIL import Image

from helpers import Explorable, Picture, slider, style
from helpers.explorable.picture import FOR_SITE
from tests.support.redraw import assert_equals_full_redraw, cut_off_text


def scene():
    ax = style.panel("Title", xlim=(0, 9), ylim=(0, 9))
    artists = {
        "line": ax.plot([0, 1], [0, 1], label="line")[0],
        "dots": ax.scatter([1, 2], [3, 4], c=[0, 1]),
        "image": ax.imshow(np.eye(2), extent=(5, 7, 5, 7), aspect="auto"),
        "note": ax.annotate("here", (1, 1), (3, 3), arrowprops={"arrowstyle": "->"}),
        "bar": ax.bar([4], [2], hatch="//")[0],
    }
    ax.legend(loc="upper left")
    return ax, artists


def explore(change):
    ax, artists = scene()

    def update(n):
        change(ax, artists, n)
        return f"Stop {n}."

    return Explorable(ax, update, alt="A test.", n=slider(range(9)))


RECORDABLE = {
    "data": lambda ax, a, n: a["line"].set_ydata([0, n]),
    "colours": lambda ax, a, n: a["dots"].set_array([n / 9, 1]),
    "sizes": lambda ax, a, n: a["dots"].set_sizes([n * 10, 5]),
    "in place": lambda ax, a, n: a["dots"].get_offsets().put(0, n),
    "image": lambda ax, a, n: a["image"].set_data(np.eye(2) * n / 9),
    "attribute": lambda ax, a, n: setattr(a["note"], "xy", (n, 1)),
    "visibility": lambda ax, a, n: a["bar"].set_visible(n % 2 == 0),
    "title": lambda ax, a, n: ax.set_title(f"Stop {n} < 10 & more"),
    "same limits": lambda ax, a, n: (ax.set_xlim(0, 9), a["bar"].set_height(n)),
}


@pytest.mark.parametrize("change", RECORDABLE.values(), ids=RECORDABLE)
def test_a_recorded_change_equals_a_full_redraw(change):
    figure = explore(change)
    assert len(figure.recording.tracks) == 1
    assert_equals_full_redraw(figure)


def test_the_comparison_notices_a_wrong_frame():
    figure = explore(RECORDABLE["data"])
    figure.recording.tracks[0].at[-1] -= 1
    with pytest.raises(AssertionError):
        assert_equals_full_redraw(figure)


def test_cut_off_text_is_noticed():
    ax, _ = scene()
    assert cut_off_text(ax.figure) == []
    ax.text(8, 1, "far too long " * 9, in_layout=False)
    assert len(cut_off_text(ax.figure)) == 1


# Each is undone at the next stop, so that only a look at every stop can catch it.
UNRECORDABLE = {
    "limits": lambda ax, a, now: ax.set_xlim(0, 5 if now else 9),
    "ticks": lambda ax, a, now: ax.set_xticks([1, 2] if now else [1]),
    "tick colour": lambda ax, a, now: ax.tick_params(colors="r" if now else "k"),
    "label": lambda ax, a, now: ax.set_xlabel("new" if now else "old"),
    "legend": lambda ax, a, now: ax.get_legend().texts[0].set_text(str(now)),
    "background": lambda ax, a, now: ax.set_facecolor("red" if now else "white"),
    "spine": lambda ax, a, now: ax.spines["top"].set_visible(now),
    "order": lambda ax, a, now: a["line"].set_zorder(0 if now else 2),
    "new artist": lambda ax, a, now: now and ax.plot([1], [1]),
    "removal": lambda ax, a, now: now and a["bar"].remove(),
}


@pytest.mark.parametrize("stop", [1, 4, 8])
@pytest.mark.parametrize("change", UNRECORDABLE.values(), ids=UNRECORDABLE)
def test_a_change_that_cannot_be_recorded_raises(change, stop):
    with pytest.raises(ValueError, match=f"'n': {stop}.*cannot be recorded"):
        explore(lambda ax, artists, n: change(ax, artists, n == stop))


def test_a_figure_that_depends_on_its_history_raises():
    with pytest.raises(ValueError, match="arguments alone"):
        explore(lambda ax, a, n: n == 4 and a["line"].set_color("red"))


def test_mistakes_in_the_call_are_explained():
    ax, _ = scene()
    with pytest.raises(TypeError, match="must return one sentence"):
        Explorable(ax, lambda n: None, alt="", n=slider([1, 2]))
    with pytest.raises(TypeError, match=r"slider\(stops\)"):
        Explorable(ax, str, alt="", n=ipywidgets.FloatSlider())
    with pytest.raises(ValueError, match="10,000 stops"):
        Explorable(ax, str, alt="", a=slider(range(100)), b=slider(range(100)))
    with pytest.raises(TypeError, match="Expected matplotlib axes"):
        Picture(ax.figure, alt="")
    with pytest.raises(ValueError, match="not one of the stops"):
        slider([1, 2], start=3)


def test_controls_and_page_follow_each_other():
    figure = Explorable(
        scene()[0],
        lambda size, kind: f"{size} {kind}",
        alt="",
        size=slider([1, 2, 3], start=2),
        kind=ipywidgets.ToggleButtons(options={"A": "a", "B": "b"}),
    )
    seen = []
    figure.controls["size"].observe(lambda change: seen.append(change.new), "value")
    figure.position = [2, 1]
    assert (seen, figure.caption) == ([3], "3 b")
    figure.controls["size"].value = 1
    assert (figure.position, figure.caption) == ([0, 1], "1 b")


def test_a_slider_goes_to_the_nearest_stop():
    control = slider(np.arange(101) / 100)
    control.value = 0.294
    assert (control.value, control.index, control.label) == (0.29, 29, "0.29")
    with pytest.raises(traitlets.TraitError, match="takes a number"):
        control.value = "0.3"


def test_the_picture_of_an_interactive_figure_has_a_note_under_it():
    def picture(figure):
        png = base64.b64decode(figure._repr_mimebundle_()[0]["image/png"])
        return np.array(Image.open(io.BytesIO(png)))

    still = picture(Picture(scene()[0], alt=""))
    note = picture(explore(RECORDABLE["data"]))[len(still) :]
    assert note.min() < 50  # ink
    assert note[:, [0, -1]].min() == 255  # and none of it off the edge


def test_each_reader_gets_a_form_that_it_can_show(monkeypatch):
    before = dict(matplotlib.rcParams)
    figure = explore(RECORDABLE["data"])
    kinds = {"application/vnd.jupyter.widget-view+json", "image/png", "text/plain"}
    assert figure._repr_mimebundle_()[0].keys() == kinds
    monkeypatch.setenv(FOR_SITE, "1")
    figure.controls["n"].value = 5
    data, _ = figure._repr_mimebundle_()
    assert data.keys() == {"text/html", "text/plain"}
    assert ">Stop 5.</p>" in data["text/html"]
    assert dict(matplotlib.rcParams) == before

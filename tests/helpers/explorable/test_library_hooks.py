"""What the figures rely on in other libraries, beyond their documented interface.

If one of these fails after an upgrade, it names the place to mend.
"""

import io

import ipywidgets
import pytest
from matplotlib.figure import Figure

from helpers.explorable.controls import labels_of, values_of


def test_an_artists_own_draw_attribute_is_what_matplotlib_calls():
    """recorder._Panel.draw_without leaves a gap for an artist in this way."""
    ax, called = Figure().subplots(), []
    artists = [
        *(*ax.plot([0, 1]), *ax.bar([0], [1]), ax.scatter([0], [0]), ax.title),
        *(ax.text(0, 0, "text"), ax.imshow([[0]]), ax.figure.text(0, 0, "text")),
    ]
    for artist in artists:
        artist.draw = lambda renderer, artist=artist: called.append(artist)
    ax.figure.savefig(io.BytesIO(), format="svg")
    assert set(called) == set(artists)


def test_an_artist_makes_its_axes_stale_only_through_its_callback():
    """recorder._watch tells a moving artist from a changed frame in this way."""
    ax = Figure().subplots()
    (line,) = ax.plot([0, 1])
    for passed_on in (True, False):
        ax.stale = False
        line.set_ydata([1, 0])
        assert ax.stale is passed_on
        line.stale_callback = None


@pytest.mark.parametrize(
    "options",
    [
        [1, 2.5],
        ["ab", "cd"],
        range(3),
        (n for n in (4, 5)),
        {"one": 1, 2: "two"},
        [("one", 1), ["two", (2, 2)]],
        [(1, 2), (3, 4, 5)],
    ],
    ids=lambda options: type(options).__name__,
)
def test_options_are_read_as_ipywidgets_reads_them(options):
    """controls._pairs."""
    control, chosen = ipywidgets.ToggleButtons(options=options), []
    for index in range(len(control.options)):
        control.index = index
        chosen.append((control.label, control.value))
    assert list(zip(labels_of(control), values_of(control), strict=True)) == chosen

"""The small toolbox that the chapters of *Evaluating Classifiers* import."""

from helpers import style
from helpers.datasets import load_dataset
from helpers.exercises import exercise
from helpers.explorable import Explorable, Picture, slider
from helpers.explorer import threshold_explorer
from helpers.thresholds import threshold_table

__all__ = [
    "Explorable",
    "Picture",
    "exercise",
    "load_dataset",
    "slider",
    "style",
    "threshold_explorer",
    "threshold_table",
]

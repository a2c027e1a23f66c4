"""The small toolbox that the chapters of *Evaluating Classifiers* import."""

from helpers import style
from helpers.bootstrap import bootstrap_intervals
from helpers.datasets import load_dataset
from helpers.delong import auc_interval, compare_aucs
from helpers.exercises import exercise
from helpers.explorable import Explorable, Picture, slider
from helpers.explorer import threshold_explorer
from helpers.reporting import report
from helpers.thresholds import threshold_table

__all__ = [
    "Explorable",
    "Picture",
    "auc_interval",
    "bootstrap_intervals",
    "compare_aucs",
    "exercise",
    "load_dataset",
    "report",
    "slider",
    "style",
    "threshold_explorer",
    "threshold_table",
]

"""Figures that are drawn once in Python, then shown in JupyterLab and on the site."""

from helpers.explorable.controls import slider
from helpers.explorable.picture import Picture
from helpers.explorable.widget import Explorable

__all__ = ["Explorable", "Picture", "slider"]

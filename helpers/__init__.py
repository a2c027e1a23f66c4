"""The small toolbox that the chapters of *Evaluating Classifiers* import."""

import lazy_loader

# Each name is imported on first use, so that a notebook waits only for what it needs.
# __init__.pyi lists them.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

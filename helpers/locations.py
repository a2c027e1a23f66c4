"""Where the files that come with the course are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries them inside this package; a checkout keeps them one level up.
_ROOT = _PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parent
DATA = _ROOT / "data"
CHAPTERS = _ROOT / "chapters"

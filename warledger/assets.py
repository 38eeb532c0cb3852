"""Where templates, static files and rules data are: inside an installed wheel, or the checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_BUNDLED = _PACKAGE / "_bundled"

ASSETS = _BUNDLED if _BUNDLED.is_dir() else _PACKAGE.parent

"""Where templates, static files and rules data are: inside an installed wheel, or the checkout."""

import tomllib
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).resolve().parents[1]
_BUNDLED = _PACKAGE / "_bundled"

ASSETS = _BUNDLED if _BUNDLED.is_dir() else _PACKAGE.parent


def read_rules(game: str, *names: str) -> dict[str, Any]:
    """The tables of a game's TOML files: those named, or else all."""
    folder = ASSETS / "rules_data" / game
    paths = [folder / f"{name}.toml" for name in names] or sorted(folder.glob("*.toml"))
    tables: dict[str, Any] = {}
    for path in paths:
        tables.update(tomllib.loads(path.read_text(encoding="utf-8")))
    return tables

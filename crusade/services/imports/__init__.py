"""Importing an army list into an Order of Battle. Start at `army_lists.py`."""

from crusade.services.imports.army_lists import Imported, add_units, preview, waiting

__all__ = ["Imported", "add_units", "preview", "waiting"]

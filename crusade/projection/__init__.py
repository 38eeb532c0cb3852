"""Turns a fold into the rows that pages and the API read.

rows.py        Which rows are read, set, added and made void
columns.py     What each row holds
war_rows.py    The same for the war, whose columns are in war_columns.py
standings.py   The moves in the standings that a write makes
"""

from crusade.projection.rows import CrusadeProjection

__all__ = ["CrusadeProjection"]

"""The tree formats. Each is a module with:

- `MARK`, a pattern that only its documents have, near their start;
- `parse(text, mark_at)`, which returns a `tree.Document` or raises `RosterError`;
- `LOOKALIKES`, the refusal for each start of a text that is like the format but has no roster.
"""

from warledger.rosters.trees.formats import battlescribe, new_recruit

FORMATS = (battlescribe, new_recruit)

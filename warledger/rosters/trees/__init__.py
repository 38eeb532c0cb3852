"""Army lists as BattleScribe's XML and New Recruit's JSON: two spellings of one tree.

A roster holds forces, and a force holds selections, one inside another: a unit, its models, their
weapons. `documents` finds a format's marks in the text, and that format (`formats`) parses it into
`tree.Node`s. `forces` reads those as a `Roster`, the same way for every format.
"""

from warledger.rosters.trees.archives import is_zip, unzip
from warledger.rosters.trees.documents import find, find_in_rosz
from warledger.rosters.trees.forces import read
from warledger.rosters.trees.tree import Document

__all__ = ["Document", "find", "find_in_rosz", "is_zip", "read", "unzip"]

"""BattleScribe's XML and New Recruit's JSON: two spellings of one tree of selections."""

from warledger.rosters.trees.archive import is_zip, unpack
from warledger.rosters.trees.army import read
from warledger.rosters.trees.finding import find, find_xml
from warledger.rosters.trees.tree import Found
from warledger.rosters.trees.wrappers import unwrap

__all__ = ["Found", "find", "find_xml", "is_zip", "read", "unpack", "unwrap"]

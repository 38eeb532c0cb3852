"""House rules: settings changed from the book, and entries added to its lists.

pack.py         What a pack holds, and the rules that it makes of the book
ids.py          Gives an id to each entry that comes without one
references.py   Finds the ids that refer to nothing
faults.py       What can be wrong with a pack
reader.py       Makes a pack of JSON that someone sent
"""

from crusade.engine.house_rules.faults import NOT_A_PACK, BadPack, Fault
from crusade.engine.house_rules.pack import KINDS, Pack, apply
from crusade.engine.house_rules.reader import read, read_addition

__all__ = ["KINDS", "NOT_A_PACK", "BadPack", "Fault", "Pack", "apply", "read", "read_addition"]

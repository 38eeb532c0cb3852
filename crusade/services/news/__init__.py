"""What a Crusade posts. All of it is what a stranger to a published campaign may read.

writes.py     Which news a write to the ledger bears on
battles.py    A battle: its result, promotions, fallen and territory
units.py      Ranks, scars and losses, in a battle or outside one
war.py        Territory that changes hands outside a battle, and the end of a phase
fixtures.py   Fixtures, which are outside the ledger
"""

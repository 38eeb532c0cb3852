"""A campaign's ledger: the facts that happened, and the only way to add to them.

Start at `writer.py` for a write, `reader.py` for a fold and `corrections.py` for changing the past.
"""

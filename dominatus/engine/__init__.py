"""The Dominatus rules, as a pure fold from facts to state. Start at `fold.py`."""

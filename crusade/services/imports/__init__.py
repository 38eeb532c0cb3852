"""Importing an army list into an Order of Battle.

`army_lists` has the two services. Both run a `plans.Plan`, which:

1. gives each unit its datasheet and price (`listed_units`);
2. finds the card that it already is, if any (`unit_plans`);
3. stages the changes that the player accepts for those cards (`offers`);
4. stages the new units with their XP and honours (`opening_balances`, `approval`).
"""

from crusade.services.imports.army_lists import Imported, add_units, preview

__all__ = ["Imported", "add_units", "preview"]

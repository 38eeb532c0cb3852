"""A force's datasheets, and a unit's wargear options."""

from tests.access.audiences import READERS
from tests.access.table import tables

page, api = tables()

api.get("forces/{force}/datasheets/", READERS)
api.get("forces/{force}/loadout/?datasheet=Intercessor+Squad", READERS)
api.get("cards/{squad}/loadout/", READERS)

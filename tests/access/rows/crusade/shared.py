"""Bodies and audiences that rows of several subjects use."""

from tests.access.audiences import DEPUTY, MEMBER, OWNER, READER, seen_by
from tests.access.world import REASON
from tests.world import SECRET

ARMY_LIST = {"text": "Captain (80 points)\n\nIntercessor Squad (80 points)\n  • 5x Intercessor\n"}
SHEET = f"Force,Unit,Points\n{SECRET} force,Pikes,100\n"
OVERRIDE = {"override": "Just this once"}
PIKES = {"datasheet": "Pikes", "models": 1, "points": 50}
LISTED = seen_by(OWNER, MEMBER, DEPUTY, READER)


def correcting(fact):
    return REASON | {"corrects": fact}

"""A Requisition that stakes Honour points on an extra Agenda for the Warlord alone."""

from dataclasses import dataclass

from crusade.engine.tables import CoreNumber
from crusade.packs.space_marines import campaigns
from crusade.packs.space_marines.campaigns import HONOUR
from crusade.steps import Ask, Effects, Flag, Force, Perk, grant_perk

HONOUR_FOR_A_WAGER = 3


@dataclass(frozen=True)
class Wager:
    """Its id is that of a requisition, of a flag, and of an option of `campaigns.BOUGHT`."""

    id: str
    # "agendas" if the extra one may come from any pack.
    allowance: CoreNumber = "codex-agendas"

    def place(self, force: Force) -> Effects:
        yield from campaigns.use_once(force, self.id)
        yield Flag(self.id).set(force, "for the next battle")
        yield grant_perk(Perk(number=self.allowance, by=1, battles=1), self._name(force))
        yield grant_perk(Perk(number="agendas-in-a-slot", by=1, battles=1), self._name(force))

    def settle(self, force: Force, ask: Ask) -> Effects:
        """After any battle. It does nothing unless the wager is placed."""
        if not Flag(self.id).is_set(force):
            return
        name = self._name(force)
        label = f"{name}: did your Warlord achieve the extra Agenda?"
        if ask.choice(self.id, label, {"achieved": "Yes", "failed": "No"}) == "achieved":
            yield HONOUR.add(force, HONOUR_FOR_A_WAGER, name)
        else:
            loss = ask.roll("honour-lost", f"{name}: Honour points lost", "D3")
            yield HONOUR.add(force, -loss, name)
        yield Flag(self.id).clear(force, "the battle is over")

    def _name(self, force: Force) -> str:
        return force.rules.requisition[self.id].name

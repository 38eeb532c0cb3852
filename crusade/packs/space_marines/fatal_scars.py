"""A table of scars that some units take in place of the core ones, until one too many ends them."""

from dataclasses import dataclass

from crusade.engine.tables import DIE_FACES
from crusade.steps import Ask, Card, Effects, Force, give_scar, remove_unit


@dataclass(frozen=True)
class FatalScars:
    # In die order. They share a D6 evenly.
    scar_ids: tuple[str, ...]
    # What becomes of a unit that has them all, and must gain another.
    fate: str

    def count(self, card: Card) -> int:
        return sum(map(card.holds, self.scar_ids))

    def gain(self, force: Force, card: Card, ask: Ask, why: str) -> Effects:
        """One that it lacks: rolled, or chosen where the campaign allows that."""
        lacking = [scar_id for scar_id in self.scar_ids if not card.holds(scar_id)]
        if not lacking:
            yield remove_unit(card, self.fate)
            return
        label = f"A Battle Scar for {card.name}"
        options = {"roll": "Roll for it"} if len(lacking) > 1 else {}
        if force.rules.out_of_action.may_choose or not options:
            options |= {scar_id: force.rules.scar[scar_id].name for scar_id in lacking}
        chosen = ask.choice("fatal-scar", label, options, card)
        if chosen == "roll":
            faces = [face for face in range(1, DIE_FACES + 1) if self._on(face) in lacking]
            chosen = self._on(ask.roll_among("fatal-scar-roll", label, faces, card))
        yield give_scar(card, chosen, why)

    def _on(self, face: int) -> str:
        return self.scar_ids[(face - 1) * len(self.scar_ids) // DIE_FACES]

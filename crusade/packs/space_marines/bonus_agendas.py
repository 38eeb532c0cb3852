"""What the chapters' Bonus Agendas have in common."""

from crusade.packs.space_marines.campaigns import HONOUR
from crusade.steps import Ask, Battle, Choices, Effects, Force, gain_xp

MOST_CHAMPIONS = 3
CONDITIONS = 3


def record_completed(force: Force, battle: Battle, completed: Choices) -> Effects:
    """Add each Agenda that is an option of `completed`, and that gave XP or Honour points."""
    sources = {line.text for line in battle.lines_since if line.amount > 0}
    names = completed.options(force)
    goals = {key: key in battle.agendas and name in sources for key, name in names.items()}
    yield from completed.earn(force, goals)


def reward_champions(force: Force, battle: Battle, ask: Ask, agenda_id: str) -> Effects:
    """Up to three units gain 1 XP for each of their `conditions`, and Honour for meeting all."""
    name = force.rules.agenda[agenda_id].name
    champions = battle.that_counted(agenda_id, "conditions")
    label = f"{name}: which {MOST_CHAMPIONS} CHARACTERS do you select?"
    for card in ask.some("champions", label, champions, MOST_CHAMPIONS, least=MOST_CHAMPIONS):
        conditions = battle.count(agenda_id, "conditions", card)
        yield gain_xp(card, conditions, name)
        if conditions == CONDITIONS:
            yield HONOUR.add(force, 1, name)

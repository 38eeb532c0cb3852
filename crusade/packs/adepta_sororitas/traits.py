"""A Battle Trait of the player's choice, even in a campaign that rolls its traits."""

from crusade.engine import facts, picks
from crusade.steps import Ask, Card, Force, honours


def choose_trait(force: Force, card: Card, ask: Ask) -> facts.Trait:
    traits = {}
    options = {}
    for table in honours.open_tables(force, card):
        held = picks.traits_held(card, table)
        for face, trait in enumerate(table.faces, 1):
            if face not in held:
                traits[trait.id] = facts.Trait(table=table.id, roll=face)
                options[trait.id] = f"{trait.name} ({table.name})"
    return traits[ask.choice("trait", f"A Battle Trait for {card.name}", options, card)]

"""An army's part in a book's war: its role, its badges, and the points that it earns its side."""

from crusade.engine.state import Force
from crusade.steps.ask import Ask
from crusade.steps.battles import Battle
from crusade.steps.handles import Choice, Flag, Number
from crusade.steps.verbs import Effects

ROLE = Choice("role")


def ask_role(force: Force, ask: Ask) -> str:
    return ask.choice("role", "Are you the Attacker or the Defender?", ROLE.options(force))


def drop_role(force: Force) -> Effects:
    """If the force has mustered for another battle, the role is that battle's."""
    if not force.mustered:
        yield ROLE.clear(force, "the battle is over")


def give_campaign_badges(battle: Battle, badge: Flag) -> Effects:
    for card in battle.army:
        if not badge.is_set(card):
            yield badge.set(card, "its first battle of this war")


def point_for_the_warlord(battle: Battle, ask: Ask, points: Number, agenda_id: str) -> Effects:
    """For an Agenda with a `warlord` tally. A unit that gains no XP may have made the kill."""
    force = battle.force
    counted = battle.count(agenda_id, "warlord")
    if counted or ask.yes_no("warlord-destroyed", "Did the enemy Warlord end up destroyed?"):
        yield points.add(force, 1, force.rules.agenda[agenda_id].name)


def roll_for_a_point(battle: Battle, ask: Ask, points: Number, blessing_id: str) -> Effects:
    """On a 4+. A victor adds 3, and so need not roll."""
    name = battle.force.rules.blessing[blessing_id].name
    if battle.won or ask.roll(blessing_id, name) >= 4:
        yield points.add(battle.force, 1, name)

"""The Saint Potentia: her Trials, their deeds, and her martyrdom."""

from crusade.engine import facts
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Choice,
    Choices,
    Effects,
    Force,
    Number,
    Post,
    gain_xp,
    give_honour,
    honours,
    remove_unit,
    take_honour,
    units,
)

POTENTIA = Post("saint-potentia")
LIVING_SAINT = Post("living-saint")
TRIAL = Choice("saintly-trial")
TRIALS_COMPLETED = Choices("trials-completed")
MILESTONES = Choices("sororitas-milestones")
SAINT_POINTS = Number("saint-points")
MARTYR_POINTS = Number("martyr-points")

POINTS_FOR_A_TRIAL = 10
# By the Trial.
REWARDS = {
    "faith": "boundless-faith",
    "suffering": "miraculous-recovery",
    "purity": "blazing-soulfire",
    "righteousness": "righteous-judgement",
    "valour": "voice-of-the-emperor",
}


def is_saint(force: Force, card: Card) -> bool:
    return POTENTIA.is_held_by(card, force) or LIVING_SAINT.is_held_by(card, force)


def appoint(force: Force, ask: Ask) -> Effects:
    characters = units.that_progress(units.having(force, "ADEPTA SORORITAS", "CHARACTER"))
    able = [card for card in characters if not card.has("EPIC HERO")]
    if able and not (POTENTIA.of(force) or LIVING_SAINT.of(force)):
        saint = ask.one("saint-potentia", "Who is your Saint Potentia?", able)
        yield POTENTIA.set(force, saint, "She may become a Living Saint")
        yield from begin_a_trial(force, saint, ask)


def vacate(force: Force, why: str) -> Effects:
    yield SAINT_POINTS.set(force, 0, why)
    for tracker in (TRIAL, POTENTIA, LIVING_SAINT):
        yield tracker.clear(force, why)


def trials_left(force: Force, saint: Card) -> dict[str, str]:
    """The name of each whose reward she lacks, by its id."""
    every = TRIAL.options(force)
    return {trial: name for trial, name in every.items() if not saint.holds(REWARDS[trial])}


def begin_a_trial(force: Force, saint: Card, ask: Ask) -> Effects:
    """With none left, she becomes a Living Saint."""
    if trials := trials_left(force, saint):
        trial = ask.choice("trial", f"Which Trial does {saint.name} undertake?", trials)
        yield TRIAL.set(force, trial, f"begun by {saint.name}")
    else:
        yield from vacate(force, "five Saintly Rewards")
        yield LIVING_SAINT.set(force, saint, "five Saintly Rewards")
        yield MILESTONES.add(force, "sainthood", saint.name)


def complete_the_trial(force: Force, ask: Ask) -> Effects:
    """If she has the points."""
    saint = POTENTIA.of(force)
    trial = TRIAL.of(force)
    if not (saint and trial and SAINT_POINTS.of(force) >= POINTS_FOR_A_TRIAL):
        return
    name = TRIAL.options(force)[trial]
    yield SAINT_POINTS.set(force, 0, f"Completed the {name}")
    yield TRIALS_COMPLETED.add(force, trial, saint.name)
    if not saint.holds(REWARDS[trial]):
        yield from _make_room(saint, ask)
        yield give_honour(saint, facts.AwardChoice(award=REWARDS[trial]), name)
    yield from begin_a_trial(force, saint, ask)


def _make_room(saint: Card, ask: Ask) -> Effects:
    rewards = honours.of_family(saint, "saintly-rewards")
    others = [honour for honour in saint.honours if honour not in rewards]
    if others and len(saint.honours) >= saint.most_honours:
        label = f"Which honour does {saint.name} give up for her Saintly Reward?"
        yield take_honour(saint, ask.one("dropped", label, others), "to make room")


def add_martyr_point(force: Force, saint: Card, why: str) -> Effects:
    yield MARTYR_POINTS.add(saint, 1, why)
    if TRIAL.of(force) == "suffering":
        yield SAINT_POINTS.add(force, 3, "Scars of the Penitent")


def face_martyrdom(force: Force, battle: Battle, saint: Card, ask: Ask) -> Effects:
    yield from add_martyr_point(force, saint, "Failed an Out of Action test")
    needed = max(1, units.leadership(force, saint, ask) + 1 - MARTYR_POINTS.of(saint))
    if ask.roll("martyrdom", f"Martyrdom test: {saint.name} is martyred on {needed}+") < needed:
        return
    rewards = len(honours.of_family(saint, "saintly-rewards"))
    yield remove_unit(saint, "Martyred")
    yield MILESTONES.add(force, "sacrifice", f"{saint.name} was martyred")
    for witness in battle.having("ADEPTA SORORITAS"):
        yield gain_xp(witness, rewards, f"Witnessed the martyrdom of {saint.name}")


def deeds(battle: Battle, saint: Card, ask: Ask) -> dict[str, int]:
    """The Saint points of each Saintly Deed of her Trial, by its name."""
    survived = battle.survived(saint)

    def did(name: str, deed: str) -> bool:
        return ask.yes_no(name, f"Did {saint.name} {deed}?")

    match TRIAL.of(battle.force):
        case "faith":
            acted = did("acts-of-faith", "perform three or more Acts of Faith")
            dice = ask.number("miracle-dice", "Miracle dice left in your pool, up to 2", most=2)
            return {"Beacon of Divine Grace": 2 * acted, "Miraculous Feat": dice}
        case "suffering" if survived:
            return {"Martyr’s Wounds": int(did("wounded", "end below Starting Strength"))}
        case "suffering":
            on_objective = did("fell-on-objective", "fall in range of an objective marker")
            return {"Martyr’s Wounds": 2 if on_objective else 1}
        case "purity":
            at_centre = survived and did("centre", 'end within 6" of the battlefield’s centre')
            was_shocked = did("shocked", "or her unit fail a Battle-shock test")
            return {"Consecrate Ground": 2 * at_centre, "Divine Will": 0 if was_shocked else 2}
        case "righteousness":
            slew_warlord = did("warlord-slain", "destroy the enemy Warlord’s unit")
            slew_another = did("character-slain", "destroy another CHARACTER unit")
            slew_five = did("five-slain", "destroy five or more models")
            return {
                "Slay the Demagogue": 4 if slew_warlord else 2 * slew_another,
                "Smite the Unbelievers": 2 * slew_five,
            }
        case "valour":
            advanced = survived and did("enemy-zone", "end wholly in the enemy’s deployment zone")
            others = [battle.xp(card) for card in battle.army if card.id != saint.id]
            gained_most = battle.xp(saint) > max(others, default=0)
            return {"Holy Crusader": 3 * advanced, "Pious Reputation": 2 * gained_most}
    return {}

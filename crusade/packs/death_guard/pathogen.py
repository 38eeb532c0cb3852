"""Alchemical Pathogens: brewing the force's Pathogen, and tailoring it."""

from collections.abc import Sequence

from crusade.engine.facts.effects import AnyEffect
from crusade.steps import Ask, Choices, Effects, Force, Holder, Number

DURATION = Number("pathogen-duration")
PROPERTIES = Choices("pathogen-properties")
SUPPRESSED = Choices("suppressed-drawbacks")

LONGEST_DURATION = 5
MOST_POTENCY = 7

# By the option's id: its label, and its effects.
Changes = dict[str, tuple[str, Sequence[AnyEffect]]]


def potency(force: Holder) -> int:
    return DURATION.of(force) + len(PROPERTIES.of(force)) + len(SUPPRESSED.of(force))


def brew(force: Force, ask: Ask, why: str) -> Effects:
    if potency(force) >= MOST_POTENCY:
        return
    changes: Changes = {}
    if DURATION.of(force) < LONGEST_DURATION:
        changes["duration"] = ("Add 1 to its Duration", [DURATION.add(force, 1, why)])
    for option, name in PROPERTIES.options(force).items():
        if option not in PROPERTIES.of(force):
            changes[option] = (f"Add {name}", [PROPERTIES.add(force, option, why)])
        elif option in SUPPRESSED.options(force) and option not in SUPPRESSED.of(force):
            label = f"Suppress the Drawback of {name}"
            changes[f"suppress-{option}"] = (label, [SUPPRESSED.add(force, option, why)])
    yield from _make_one(ask, "brew", "Brew Your Batch", changes)


def tailor(force: Force, ask: Ask, why: str) -> Effects:
    """A Pathogen with nothing to take away is only brewed."""
    changes: Changes = {}
    if DURATION.of(force) > 1:
        changes["duration"] = ("Take 1 from its Duration", [DURATION.add(force, -1, why)])
    for option in PROPERTIES.of(force):
        name = PROPERTIES.options(force)[option]
        unsuppress = SUPPRESSED.remove(force, option, why)
        changes[option] = (f"Remove {name}", [PROPERTIES.remove(force, option, why), unsuppress])
        if option in SUPPRESSED.of(force):
            changes[f"restore-{option}"] = (f"Restore the Drawback of {name}", [unsuppress])
    if changes:
        yield from _make_one(ask, "tailor", "Tailor the Toxins", changes)
    yield from brew(force, ask, why)


def _make_one(ask: Ask, name: str, label: str, changes: Changes) -> Effects:
    options = {option: text for option, (text, _effects) in changes.items()}
    _text, effects = changes[ask.choice(name, label, options)]
    yield from effects

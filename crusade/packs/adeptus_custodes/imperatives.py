"""The twelve Imperatives: what meets each, and its Endeavour Reward."""

from crusade.engine import orders
from crusade.engine.tables import Agenda
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Choices,
    Effects,
    Number,
    Record,
    gain_rp,
    gain_xp,
    mark,
    owe_honours,
    units,
)
from warledger.core.names import slugify

PERSISTENT_REWARDS = Choices("persistent-rewards")
REWARDS_EARNED = Number("endeavour-rewards")

REWARD = "Endeavour Reward"
OWN_AGENDAS = ("pursuit-of-excellence", "judgement-delivered", "great-tithe", "unto-the-dark-cells")
NEED_TWO_BATTLES = (
    "emperors-domain",
    "wrath-of-the-emperor",
    "vital-targets",
    "shadowed-directive",
    "absolute-mastery",
    "emperors-will-be-done",
)
QUESTIONS = {
    "emperors-domain": "Did you end with more units than the enemy wholly in your zone?",
    "wrath-of-the-emperor": "Did you destroy four or more units before round three?",
    "make-an-example": "Did you win by more than 10 VP?",
    "vital-targets": "Did you destroy the three enemy units with the most points?",
    "shadow-of-the-throne": "Did you hold three or more objectives, and twice the enemy’s?",
    "martial-supremacy": "Did the enemy lose at least twice as many units as you?",
    "alpha-threat-confirmed": "Did the enemy Warlord end the battle destroyed?",
    "annihilation": "Did every enemy unit end destroyed or Below Half-strength?",
    "emperors-will-be-done": "Did you end with more units than the enemy wholly in their zone?",
}


def id_of(imperative: Record) -> str:
    return slugify(imperative.name)


def named(name: str) -> Record:
    """One that no battle has met yet."""
    needed = 2 if slugify(name) in NEED_TWO_BATTLES else 1
    return Record(name=name, values={"met": 0, "needed": needed, "completed": False})


def after(battle: Battle, imperative: Record, ask: Ask) -> Record:
    """The Imperative as this battle leaves it."""
    if id_of(imperative) == "inspirational-example":
        characters = [card for card in battle.having("CHARACTER") if card.has("ADEPTUS CUSTODES")]
        label = f"{imperative.name}: which CHARACTER, if any, destroyed two units in melee?"
        hero = ask.one_or_none("inspiration", label, characters)
        if hero is None:
            return imperative
        imperative = imperative.model_copy(update={"unit": hero.id})
    elif not _is_met(battle, imperative, ask):
        return imperative
    met = imperative.number("met") + 1
    return imperative.changed("met", met).changed("completed", met >= imperative.number("needed"))


def _is_met(battle: Battle, imperative: Record, ask: Ask) -> bool:
    paid = {agenda.id for agenda in _agendas(battle) if battle.agenda_xp(agenda.id)}
    match id_of(imperative):
        case "shadowed-directive":
            return bool(paid.intersection(OWN_AGENDAS))
        case "absolute-mastery":
            return bool(paid.difference(OWN_AGENDAS))
        case "make-an-example" if not battle.won:
            return False
        case "make-an-example" if battle.lead is not None:
            return battle.lead > 10
        case other if other in QUESTIONS:
            return ask.yes_no(other, f"{imperative.name}: {QUESTIONS[other]}")
        case _:
            # A record that is typed in by hand can have any name.
            return ask.yes_no("imperative-met", f"{imperative.name}: Did you meet it?")


def claim_reward(battle: Battle, imperative: Record, ask: Ask) -> Effects:
    force = battle.force
    yield REWARDS_EARNED.add(force, 1, imperative.name)
    match id_of(imperative):
        case "emperors-domain":
            yield gain_rp(3, REWARD)
        case "wrath-of-the-emperor":
            yield from _mark_two_more(battle, ask)
        case "make-an-example":
            for card in force.serving:
                yield gain_xp(card, 1, REWARD)
        case "vital-targets":
            yield gain_rp(1, REWARD)
            yield from _reward_the_best(battle, ask)
        case "shadowed-directive":
            for card in force.serving:
                yield gain_xp(card, 2 if _best_agenda_xp(battle, card) else 1, REWARD)
        case "absolute-mastery":
            if battle.warlord:
                yield gain_xp(battle.warlord, 5, REWARD)
        case "alpha-threat-confirmed":
            label = "Which of your units, if any, destroyed the enemy Warlord in this battle?"
            if slayer := ask.one_or_none("warlord-slayer", label, battle.army):
                yield owe_honours(slayer, 1, REWARD)
            else:
                yield from _mark_two_more(battle, ask)
        case "inspirational-example":
            for card in force.serving:
                if card.id == imperative.unit:
                    yield owe_honours(card, 1, REWARD)
        case persistent if persistent in PERSISTENT_REWARDS.options(force):
            yield PERSISTENT_REWARDS.add(force, persistent, REWARD)


def _mark_two_more(battle: Battle, ask: Ask) -> Effects:
    label = "Which two more are Marked for Greatness?"
    for card in ask.some("marked", label, battle.markable, most=2):
        yield mark(card, REWARD)


def _reward_the_best(battle: Battle, ask: Ask) -> Effects:
    army = units.that_progress(battle.army)
    if most := max((_best_agenda_xp(battle, card) for card in army), default=0):
        tied = [card for card in army if _best_agenda_xp(battle, card) == most]
        yield gain_xp(ask.one("best", "Vital Targets: which unit gains 5 XP?", tied), 5, REWARD)


def _best_agenda_xp(battle: Battle, card: Card) -> int:
    return max((battle.agenda_xp(agenda.id, card) for agenda in _agendas(battle)), default=0)


def _agendas(battle: Battle) -> list[Agenda]:
    return orders.agendas_of(battle.force.rules, battle.agendas)

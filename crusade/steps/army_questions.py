"""The one system that needs no code of a pack's: what Agendas ask of the army as a whole."""

from crusade.engine import orders, rewards
from crusade.engine.facts.effects import Pay
from crusade.engine.state import Force
from crusade.engine.tables import Agenda, ArmyQuestion
from crusade.steps.ask import Ask
from crusade.steps.battles import Battle
from crusade.steps.system import System
from crusade.steps.verbs import Effects

system = System()


@system.after_battle
def ask_the_army(force: Force, battle: Battle, ask: Ask) -> Effects:
    for agenda in orders.agendas_of(force.rules, battle.agendas):
        for question in agenda.army_questions:
            yield from _pay(force, battle, ask, agenda, question)


def _pay(force: Force, battle: Battle, ask: Ask, agenda: Agenda, question: ArmyQuestion) -> Effects:
    name = f"{agenda.id}-{question.id}"
    label = f"{agenda.name}: {question.ask}"
    count = (
        ask.yes_no(name, label) if question.most == 1 else ask.number(name, label, question.most)
    )
    times = count // question.every
    if not times:
        return
    takers = [card for card in battle.army if card.progresses]
    card_id = None
    if takers and rewards.needs_a_unit(force.rules, question.reward):
        card_id = ask.one(f"{name}-unit", f"{agenda.name}: which unit gains it?", takers).id
    yield Pay(why=agenda.name, card=card_id, reward=question.reward, times=times)

"""A sample campaign, played through the real services with seeded dice."""

import tomllib
from collections.abc import Iterator
from datetime import timedelta
from importlib.resources import files
from itertools import combinations
from random import Random

from django.utils import timezone

from crusade.engine import facts, honours, out_of_action
from crusade.engine.battle import OPPOSITE
from crusade.engine.state import Card, Force
from crusade.models import OrderOfBattle
from crusade.services import cards, forces, ledger, requisitions
from crusade.services import honours as choices
from crusade.services.battles import whole_battles
from crusade.services.battles.report_dice import UnitInput
from warledger.access import Actor
from warledger.campaigns.services import campaigns
from warledger.models import Campaign
from warledger.people.services import seats

SEED = 8
BATTLES = 21
AGENDAS = ("headhunters", "battlefield-survivors")
MISSIONS = ("Supply Raid", "Hold the Ford", "Signal Tower", "Night Convoy", "Broken Gate")
BRIEFING = (
    "Six forces contest the Karsk Reach. This campaign is a sample: every player, roll and "
    "result in it is made up. Look around, and delete it from its settings when you are done."
)


def play() -> Campaign:
    officer = campaigns.start_sample(
        name="The Karsk Reach (sample)", system="crusade", briefing=BRIEFING
    )
    club = _Club(Actor(seat=officer), officer.campaign)
    armies = list(club.found_forces())
    pairs = list(combinations(armies, 2))
    club.random.shuffle(pairs)
    for number in range(BATTLES):
        pair = pairs[number % len(pairs)]
        for force in pair:
            club.do_paperwork(force)
        club.fight(*pair, days_ago=3 * (BATTLES - number))
    return officer.campaign


class _Club:
    def __init__(self, actor: Actor, campaign: Campaign) -> None:
        self.actor, self.campaign, self.random = actor, campaign, Random(SEED)

    def dice(self) -> Iterator[int]:
        while True:
            yield self.random.randint(1, 6)

    def found_forces(self) -> Iterator[OrderOfBattle]:
        listed = tomllib.loads(files(__name__).joinpath("forces.toml").read_text(encoding="utf-8"))
        for number, army in enumerate(listed["forces"], 1):
            seat = seats.add(
                actor=self.actor, campaign=self.campaign, name=f"Sample player {number}"
            )
            force = forces.found(
                actor=self.actor, seat=seat, name=army["name"], faction=army["faction"]
            ).row
            for unit in army["units"]:
                name = unit.pop("name")
                cards.add(actor=self.actor, force=force, name=name, profile=facts.Profile(**unit))
            yield force

    def fight(self, one: OrderOfBattle, other: OrderOfBattle, days_ago: int) -> None:
        scores = [self.random.randrange(40, 95, 5) for _ in range(2)]
        result: facts.Result = (
            "win" if scores[0] > scores[1] else "loss" if scores[0] < scores[1] else "draw"
        )
        told = whole_battles.BattleInput(
            points_limit=1000,
            sides=[
                self.side(one, result, scores[0]),
                self.side(other, OPPOSITE[result], scores[1]),
            ],
            mission=self.random.choice(MISSIONS),
            played_on=timezone.localdate() - timedelta(days=days_ago),
        )
        whole_battles.record(actor=self.actor, campaign=self.campaign, battle_input=told)

    def side(
        self, force: OrderOfBattle, result: facts.Result, score: int
    ) -> whole_battles.SideInput:
        state = ledger.read_force(force)
        veterans = [card for card in state.serving if card.progresses]
        marked = self.random.choice([veterans[0], *veterans])
        named = [card.id for card in self.random.sample(veterans, 3)]
        units = [self.unit(state, card, card is marked, card.id in named) for card in state.serving]
        return whole_battles.SideInput(
            result,
            force,
            victory_points=score,
            units=units,
            warlord=veterans[0].id,
            agendas=AGENDAS,
        )

    def unit(self, state: Force, card: Card, marked: bool, named: bool) -> UnitInput:
        kills = self.random.choice([0, 0, 1, 1, 2, 3])
        mild = [
            scar.id for scar in out_of_action.possible_costs(state, card).scars if not scar.bars
        ]
        return UnitInput(
            card=card.id,
            kills=kills,
            marked=marked,
            destroyed=self.random.random() < 0.45,
            roll=next(self.dice()),
            consequence=facts.BattleScar(scar=self.random.choice(mild)) if mild else None,
            agendas={
                "headhunters": {"characters": int(kills > 1 and card.progresses)},
                "battlefield-survivors": {"named": int(named)},
            },
        )

    def do_paperwork(self, force: OrderOfBattle) -> None:
        """Pick what the last battle earned, and spend. The final battles' picks stay pending."""
        for row in force.cards.filter(pending_honours__gt=0):
            for _ in range(row.pending_honours):
                state = ledger.read_force(force)
                choices.take(actor=self.actor, card=row, pick=self.pick(state, state.cards[row.pk]))
        state = ledger.read_force(force)
        scarred = [card for card in state.serving if len(card.scars) > 1]
        if scarred and state.requisition_points >= 5:
            repair = facts.RepairAndRecuperate(card=scarred[0].id, scar=scarred[0].scars[0].id)
            requisitions.buy(actor=self.actor, force=force, purchase=repair)
        elif state.requisition_points >= 8:
            requisitions.buy(actor=self.actor, force=force, purchase=facts.IncreaseSupplyLimit())

    def pick(self, state: Force, card: Card) -> facts.Pick:
        picks: list[facts.Pick] = [
            facts.Trait(table=table.id) for table in honours.tables_for(card)
        ]
        picks += [
            facts.WeaponModification(weapon=weapon) for weapon in honours.free_weapons(card)[:1]
        ]
        picks += [
            facts.RelicChoice(relic=slug)
            for slug, (tier, relic) in state.rules.relic.items()
            if not relic.is_weapon and not any(honours.relic_problems(state, card, tier, relic))
        ][:2]
        return honours.with_dice(card, self.random.choice(picks), self.dice())

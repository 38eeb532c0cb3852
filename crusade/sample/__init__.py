"""A sample campaign, played through the real services with seeded dice."""

import tomllib
from collections.abc import Iterator
from datetime import timedelta
from importlib.resources import files
from itertools import combinations
from random import Random

from django.utils import timezone

from crusade.engine import facts, out_of_action
from crusade.engine.battle import OPPOSITE
from crusade.engine.honours import free_weapons, relic_problems, tables_for, with_dice
from crusade.engine.state import Card, Force
from crusade.models import OrderOfBattle
from crusade.services import cards, forces, honours, ledger, requisitions
from crusade.services.battles import whole_battles
from crusade.services.battles.inputs import BattleInput, SideInput
from crusade.services.battles.report_dice import UnitInput
from warledger.access import Actor
from warledger.campaigns.services import campaigns
from warledger.models import Campaign
from warledger.people.services import seats

SEED = 8
BATTLES = 21
DAYS_BETWEEN_BATTLES = 3
POINTS_LIMIT = 1000
CHANCE_OF_BEING_DESTROYED = 0.45
SURVIVORS_NAMED = 3
# A force saves up to these before it repairs a scar, or buys supply.
RP_FOR_A_REPAIR = 5
RP_FOR_SUPPLY = 8
AGENDAS = ("headhunters", "battlefield-survivors")
MISSIONS = ("Supply Raid", "Hold the Ford", "Signal Tower", "Night Convoy", "Broken Gate")
BRIEFING = (
    "Six forces contest the Karsk Reach. This campaign is a sample: every player, roll and "
    "result in it is made up. Look around, and delete it from its settings when you are done."
)


def play() -> Campaign:
    """Honours are picked just before a force's next battle, so the last ones are left to choose."""
    officer = campaigns.start_sample(
        name="The Karsk Reach (sample)", system="crusade", briefing=BRIEFING
    )
    club = _Club(Actor(seat=officer), officer.campaign)
    pairs = list(combinations(club.found_forces(), 2))
    club.random.shuffle(pairs)
    for number in range(BATTLES):
        home, away = pairs[number % len(pairs)]
        for force in (home, away):
            club.take_honours(force)
            club.spend_rp(force)
        club.fight(home, away, days_ago=DAYS_BETWEEN_BATTLES * (BATTLES - number))
    return officer.campaign


class _Club:
    """The officer, who acts for every player and makes their choices at random."""

    def __init__(self, actor: Actor, campaign: Campaign) -> None:
        self.actor = actor
        self.campaign = campaign
        self.random = Random(SEED)

    def found_forces(self) -> Iterator[OrderOfBattle]:
        text = files(__name__).joinpath("forces.toml").read_text(encoding="utf-8")
        for number, listed in enumerate(tomllib.loads(text)["forces"], start=1):
            player = f"Sample player {number}"
            seat = seats.add(actor=self.actor, campaign=self.campaign, name=player)
            force = forces.found(
                actor=self.actor, seat=seat, name=listed["name"], faction=listed["faction"]
            ).row
            for unit in listed["units"]:
                name = unit.pop("name")
                cards.add(actor=self.actor, force=force, name=name, profile=facts.Profile(**unit))
            yield force

    def fight(self, home: OrderOfBattle, away: OrderOfBattle, days_ago: int) -> None:
        home_score = self._score()
        away_score = self._score()
        result = _result_of(home_score, away_score)
        battle_input = BattleInput(
            points_limit=POINTS_LIMIT,
            sides=[
                self._side(home, result, home_score),
                self._side(away, OPPOSITE[result], away_score),
            ],
            mission=self.random.choice(MISSIONS),
            played_on=timezone.localdate() - timedelta(days=days_ago),
        )
        whole_battles.record(actor=self.actor, campaign=self.campaign, battle_input=battle_input)

    def take_honours(self, force: OrderOfBattle) -> None:
        for card in force.cards.filter(pending_honours__gt=0):
            for _ in range(card.pending_honours):
                state = ledger.read_force(force)
                pick = self._pick(state, state.cards[card.pk])
                honours.take(actor=self.actor, card=card, pick=pick)

    def spend_rp(self, force: OrderOfBattle) -> None:
        state = ledger.read_force(force)
        badly_scarred = next((card for card in state.serving if len(card.scars) > 1), None)
        if badly_scarred and state.requisition_points >= RP_FOR_A_REPAIR:
            oldest_scar = badly_scarred.scars[0]
            repair = facts.RepairAndRecuperate(card=badly_scarred.id, scar=oldest_scar.id)
            requisitions.buy(actor=self.actor, force=force, purchase=repair)
        elif state.requisition_points >= RP_FOR_SUPPLY:
            requisitions.buy(actor=self.actor, force=force, purchase=facts.IncreaseSupplyLimit())

    def _dice(self) -> Iterator[int]:
        while True:
            yield self.random.randint(1, 6)

    def _score(self) -> int:
        return self.random.randrange(40, 95, 5)

    def _side(self, force: OrderOfBattle, result: facts.Result, score: int) -> SideInput:
        state = ledger.read_force(force)
        earning_xp = [card for card in state.serving if card.progresses]
        warlord = earning_xp[0]
        # The Warlord is twice as likely to be marked as any other unit.
        marked = self.random.choice([warlord, *earning_xp])
        survivors = [card.id for card in self.random.sample(earning_xp, SURVIVORS_NAMED)]
        units = [
            self._unit(state, card, marked=card is marked, named=card.id in survivors)
            for card in state.serving
        ]
        return SideInput(
            result, force, victory_points=score, units=units, warlord=warlord.id, agendas=AGENDAS
        )

    def _unit(self, state: Force, card: Card, *, marked: bool, named: bool) -> UnitInput:
        kills = self.random.choice([0, 0, 1, 1, 2, 3])
        open_scars = out_of_action.possible_costs(state, card).scars
        # A scar that bars a unit from something would flag its later battles.
        mild_scars = [scar.id for scar in open_scars if not scar.bars]
        return UnitInput(
            card=card.id,
            kills=kills,
            marked=marked,
            destroyed=self.random.random() < CHANCE_OF_BEING_DESTROYED,
            roll=next(self._dice()),
            consequence=self._scar_from(mild_scars),
            agendas={
                "headhunters": {"characters": int(kills > 1 and card.progresses)},
                "battlefield-survivors": {"named": int(named)},
            },
        )

    def _scar_from(self, scar_ids: list[str]) -> facts.BattleScar | None:
        return facts.BattleScar(scar=self.random.choice(scar_ids)) if scar_ids else None

    def _pick(self, state: Force, card: Card) -> facts.Pick:
        """One of the unit's trait tables, its first free weapon, or the first two open relics."""
        traits = [facts.Trait(table=table.id) for table in tables_for(card)]
        modifications = [facts.WeaponModification(weapon=weapon) for weapon in free_weapons(card)]
        relics = [
            facts.RelicChoice(relic=relic.id)
            for tier, relic in state.rules.relic.values()
            if not relic.is_weapon and not any(relic_problems(state, card, tier, relic))
        ]
        picks: list[facts.Pick] = [*traits, *modifications[:1], *relics[:2]]
        return with_dice(card, self.random.choice(picks), self._dice())


def _result_of(own_score: int, opponent_score: int) -> facts.Result:
    if own_score == opponent_score:
        return "draw"
    return "win" if own_score > opponent_score else "loss"

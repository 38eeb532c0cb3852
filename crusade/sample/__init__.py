"""The sample campaigns: the seasons in this folder, played through the real services."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from uuid import UUID

from django.urls import reverse

from crusade.engine import facts
from crusade.models import Battle, BattleSide, CrusadeCard, OrderOfBattle
from crusade.sample import script, war
from crusade.services import cards, forces, honours, house_rules, packs, requisitions, steps
from crusade.services.battles import (
    arrangements,
    musters,
    orders,
    reports,
    tally_sheets,
    whole_battles,
)
from crusade.services.battles.inputs import BattleInput, SideInput
from crusade.services.battles.report_dice import UnitInput
from warledger.access import Actor
from warledger.campaigns.services import campaigns
from warledger.core.taps import Tap
from warledger.models import Campaign, Seat
from warledger.people.services import seats

BETWEEN_BATTLES = timedelta(days=5)
POINTS_LIMIT = 1000
AGENDAS = ("headhunters", "battlefield-survivors")
SURVIVORS_NAMED = 3
ON_THE_CLUB_TABLES = ("forces.toml", "season.toml")
WITH_CODEXES = ("four_armies.toml",)


def play(file_names: Sequence[str] = ON_THE_CLUB_TABLES) -> Campaign:
    season = script.read(*file_names)
    officer = campaigns.start_sample(name=season.name, system="crusade")
    club = _Club(officer)
    packs.change(actor=club.actor, campaign=club.campaign, book=season.book, codexes=season.codexes)
    club.campaign.refresh_from_db()
    for number, force in enumerate(season.forces, start=1):
        club.found(force, player=f"Sample player {number}")
    club.territories = war.draw_map(club.actor, club.campaign, season, club.forces)
    club.play(season.chapters)
    club.introduce(season.briefing, club.begin(season.in_progress))
    if season.nights_to_pair:
        war.pair_nights(club.actor, club.campaign, season.nights_to_pair, POINTS_LIMIT)
    return officer.campaign


class _Club:
    """The officer, who acts for every player."""

    def __init__(self, officer: Seat) -> None:
        self.actor = Actor(seat=officer)
        self.campaign = officer.campaign
        # Each force's alliance, by the force's id.
        self.members: dict[UUID, str] = {}
        # The rest are by the name of a territory, a force or a unit.
        self.territories: dict[str, UUID] = {}
        self.forces: dict[str, OrderOfBattle] = {}
        self.cards: dict[str, CrusadeCard] = {}
        self.honours_to_come: dict[str, list[facts.Pick]] = {}

    def found(self, listed: script.Force, player: str) -> None:
        seat = seats.add(actor=self.actor, campaign=self.campaign, name=player)
        details = listed.model_dump(exclude={"units", "answers", "alliance"})
        force = forces.found(actor=self.actor, seat=seat, **details).row
        self.forces[force.name] = force
        if listed.alliance:
            self.members[force.pk] = listed.alliance
        for unit in listed.units:
            profile = cards.profile_for(force.faction, unit.datasheet, models=unit.models)
            card = cards.add(actor=self.actor, force=force, name=unit.name, profile=profile).row
            cards.edit(actor=self.actor, card=card, lore=unit.lore)
            self.cards[unit.name] = card
            self.honours_to_come[unit.name] = list(unit.honours)
        self._answer(force, listed.answers)

    def play(self, chapters: Sequence[script.Chapter]) -> None:
        battle_count = sum(len(chapter.battles) for chapter in chapters)
        day = self.campaign.today() - battle_count * BETWEEN_BATTLES
        for number, chapter in enumerate(chapters, start=1):
            self._begin_chapter(number, chapter)
            for battle in chapter.battles:
                self._fight(battle, day, number)
                self._take_honours()
                day += BETWEEN_BATTLES

    def begin(self, listed: script.BattleInProgress) -> Battle:
        force, opponent = (self.forces[name] for name in listed.forces)
        battle = arrangements.arrange(
            actor=self.actor,
            force=force,
            opponent=opponent,
            points_limit=POINTS_LIMIT,
            mission=listed.mission,
            territory=self.territories.get(listed.territory),
        )
        for side in battle.armies:
            army = [facts.Fielded(card=card.pk) for card in self._army(side.name)]
            musters.set_muster(actor=self.actor, side=side, units=army, warlord=army[0].card)
        for side in battle.armies:
            orders.give_orders(actor=self.actor, side=side, agendas=AGENDAS)
            self._tally(side, listed.losses)
        return battle

    def introduce(self, briefing: str, battle: Battle) -> None:
        """The briefing links to the pages that are worth a look."""
        first_force, *_ = self.forces.values()
        linked = briefing.format(
            chronicle=self.campaign.chapters.earliest("number").get_absolute_url(),
            force=first_force.get_absolute_url(),
            battle=battle.get_absolute_url(),
            war=reverse("war", args=[self.campaign.pk]),
            map=reverse("map", args=[self.campaign.pk]),
        )
        campaigns.edit(actor=self.actor, campaign=self.campaign, version=None, briefing=linked)

    def _begin_chapter(self, number: int, chapter: script.Chapter) -> None:
        if self.members:
            war.begin_phase(self.actor, self.campaign, number, chapter, self.members)
        else:
            details = chapter.model_dump(exclude={"battles"})
            house_rules.begin_chapter(actor=self.actor, campaign=self.campaign, **details)

    def _army(self, force_name: str) -> list[CrusadeCard]:
        """Every serving unit, with the Warlord first."""
        return list(self.forces[force_name].cards.filter(fate=""))

    def _fight(self, listed: script.Battle, day: date, chapter: int) -> None:
        for side in listed.sides:
            if side.repairs:
                self._repair(self.cards[side.repairs])
        home, away = listed.sides
        battle_input = BattleInput(
            points_limit=POINTS_LIMIT,
            sides=[self._side(home, away), self._side(away, home)],
            mission=listed.mission,
            territory=self.territories.get(listed.territory),
            played_on=day,
            in_chapter=chapter,
        )
        battle = whole_battles.record(
            actor=self.actor, campaign=self.campaign, battle_input=battle_input
        ).row
        for row, side in zip(battle.armies, listed.sides, strict=True):
            reports.save_narrative(actor=self.actor, side=row, narrative=side.story)
            self._answer(self.forces[side.force], side.answers)

    def _answer(self, force: OrderOfBattle, answers: script.Answers) -> None:
        while step := force.open_steps.filter(void=False).first():
            given = {asked.key: answers.get(asked.name) for asked in step.asked}
            steps.answer(actor=self.actor, step=step, given=given)

    def _side(self, own: script.Side, enemy: script.Side) -> SideInput:
        army = self._army(own.force)
        enemy_warlord, *_ = self._army(enemy.force)
        named = army[:SURVIVORS_NAMED]
        return SideInput(
            _result_of(own.score, enemy.score),
            self.forces[own.force],
            victory_points=own.score,
            units=[_report(card, own, enemy, enemy_warlord, named=card in named) for card in army],
            warlord=army[0].pk,
            agendas=["headhunters", *own.agendas] if own.agendas else AGENDAS,
        )

    def _repair(self, card: CrusadeCard) -> None:
        card.refresh_from_db()
        oldest_scar, *_ = card.scars
        repair = facts.RepairAndRecuperate(card=card.pk, scar=oldest_scar["slug"])
        requisitions.buy(actor=self.actor, force=card.force, purchase=repair)

    def _take_honours(self) -> None:
        for card in CrusadeCard.objects.filter(
            force__campaign=self.campaign, pending_honours__gt=0
        ):
            if picks := self.honours_to_come[card.name]:
                honours.take(actor=self.actor, card=card, pick=picks.pop(0))

    def _tally(self, side: BattleSide, losses: Sequence[script.Loss]) -> None:
        kills = Counter(loss.to for loss in losses)
        destroyed = Counter(loss.unit for loss in losses)
        counts = {}
        for unit in tally_sheets.of_side(self.actor.role_in(self.campaign), side).units:
            counts[unit.kills.name] = kills[unit.card.name]
            counts[unit.destroyed.name] = destroyed[unit.card.name]
        taps = [
            Tap(id=cell, cell=cell, op="set", value=count)
            for cell, count in counts.items()
            if count
        ]
        tally_sheets.tap(actor=self.actor, side=side, sent=taps)


def _report(
    card: CrusadeCard,
    own: script.Side,
    enemy: script.Side,
    enemy_warlord: CrusadeCard,
    *,
    named: bool,
) -> UnitInput:
    victims = [loss.unit for loss in enemy.losses if loss.to == card.name]
    loss = next((loss for loss in own.losses if loss.unit == card.name), None)
    tallies = own.tallies.get(card.name, {})
    if not own.agendas:
        tallies = {"battlefield-survivors": {"named": int(named)}}
    return UnitInput(
        card=card.pk,
        kills=len(victims),
        marked=card.name == own.marked,
        destroyed=loss is not None,
        roll=loss.roll if loss else None,
        consequence=facts.BattleScar(scar=loss.scar) if loss and loss.scar else None,
        agendas={"headhunters": {"warlord": int(enemy_warlord.name in victims)}, **tallies},
    )


def _result_of(own_score: int, opponent_score: int) -> facts.Result:
    if own_score == opponent_score:
        return "draw"
    return "win" if own_score > opponent_score else "loss"

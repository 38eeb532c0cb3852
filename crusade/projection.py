"""Turns a fold into the rows that pages and the API read."""

from collections import defaultdict
from itertools import groupby
from operator import attrgetter
from typing import Any, cast
from uuid import UUID

from django.db.models import Model
from django.utils.functional import SimpleLazyObject

from crusade.engine import changes, facts, histories
from crusade.engine.state import Card, Crusade, Force
from crusade.engine.tables import Scar
from crusade.models import Battle, BattleSide, Chapter, CrusadeCard, OrderOfBattle, Requisition
from warledger.core.facts import Severity
from warledger.core.standings import places
from warledger.ledger.game_facts import Subjects, Waivers
from warledger.ledger.projection import Change, Projection, Rows
from warledger.models import Campaign

Json = dict[str, Any]


class CrusadeProjection(Projection):
    """The rows of some forces (or of all), with their cards, requisitions and battles."""

    def __init__(
        self,
        campaign: Campaign,
        state: Crusade,
        subjects: Subjects,
        waivers: Waivers,
        before: Crusade | None,
    ) -> None:
        super().__init__()
        self.campaign, self.waivers = campaign, waivers
        self.touched = changes.between(before, state) if before else None
        forces = (
            campaign.forces.all() if subjects is None else campaign.forces.filter(pk__in=subjects)
        )
        self.forces = forces.order_by().in_bulk()
        cards = CrusadeCard.objects.filter(force__in=self.forces)
        self.cards = Rows(cards, self.touched.cards if self.touched else None)
        bought = Requisition.objects.filter(force__in=self.forces)
        self.requisitions = Rows(
            bought, () if self.touched and not self.touched.requisitions else None
        )
        for force in state.forces.values():
            self._force(force)

        battles = campaign.battles.all()
        if subjects is not None and not self.touched:
            battles = battles.filter(
                pk__in=BattleSide.objects.filter(force__in=subjects).values("battle")
            )
        self.battles = Rows(battles, self.touched.battles if self.touched else None)
        self.sides = (
            BattleSide.objects.filter(battle__in=self.battles).order_by().in_bulk()
            if self.battles
            else {}
        )
        for header in state.battles.values():
            if not self.touched or header.id in self.touched.battles:
                self._battle(header, state.chapter_of[header.id])
        self._halves(state)
        self.chapters: dict[UUID, Chapter] = {}
        if subjects is None:
            self._campaign(state)
        self._void_the_rest()
        self.owners = {pk: force.seat_id for pk, force in self.forces.items()}

    def compared(self) -> list[Change]:
        changes = super().compared()
        order: dict[Model, int] = {
            row: n for n, row in enumerate([*self.forces.values(), *self.cards.values()])
        }
        return sorted(
            [*changes, *self._places()], key=lambda change: order.get(change.row, len(order))
        )

    def _places(self) -> list[Change]:
        """A place in the standings is not stored, since another force's battle moves it."""
        was = {(c.row.pk, c.field): c.before for c in self.changes if c.field in ("score", "wins")}
        if not was:
            return []
        others = self.campaign.forces.filter(void=False).exclude(pk__in=self.forces)
        rows = [
            *(f for f in self.forces.values() if not f.void),
            *others.only("name", "campaign", "score", "wins"),
        ]
        before = places(
            {f: (was.get((f.pk, "score"), f.score), was.get((f.pk, "wins"), f.wins)) for f in rows}
        )
        after = places({force: force.standing for force in rows})
        return [Change(f, "place", before[f], after[f]) for f in rows if before[f] != after[f]]

    def _campaign(self, state: Crusade) -> None:
        self.set(
            self.campaign, house_rules=state.pack.model_dump(mode="json", exclude_defaults=True)
        )
        self.chapters = self.campaign.chapters.in_bulk()
        for number, chapter in enumerate(state.chapters, 1):
            words = chapter.model_dump(include={"name", "base_supply", "briefing"})
            self.put(
                self.chapters,
                Chapter,
                chapter.id,
                campaign_id=self.campaign.pk,
                number=number,
                **words,
            )

    def _force(self, force: Force) -> None:
        cards = self.touched.cards if self.touched else force.cards.keys()
        flags = self._flags(force)
        if self.touched and (stored := self.forces.get(force.id)) and stored.flags != flags:
            old, new = ({frozenset(f.items()) for f in each} for each in (stored.flags, flags))
            self.touched.battles.update(UUID(pk) for f in old ^ new if (pk := dict(f)["battle"]))
        row = self.put(
            self.forces,
            OrderOfBattle,
            force.id,
            campaign_id=self.campaign.pk,
            supply_limit=force.supply_limit,
            supply_used=force.supply_used,
            requisition_points=force.requisition_points,
            crusade_points=force.crusade_points,
            battle_tally=len(force.results),
            wins=force.results.count("win"),
            draws=force.results.count("draw"),
            losses=force.results.count("loss"),
            results=force.results,
            score=force.score,
            scores=[[day.isoformat(), points] for day, points in force.scores],
            battles_credited=force.battles_credited,
            counters=_counters(force),
            history=histories.of(force, None),
            flags=flags,
            proposals=[
                proposal.model_dump(mode="json", include={"id", "summary", "differences"})
                for proposal in force.proposals
            ],
        )
        row.campaign = self.campaign
        projected = {
            card.id: self._card(row, position, card, force)
            for position, card in enumerate(force.cards.values())
            if card.id in cards
        }

        def all_cards() -> list[CrusadeCard]:
            rows = row.cards.in_bulk() | projected
            return [rows[pk] for pk in force.cards]

        row.all_cards = cast(list[CrusadeCard], SimpleLazyObject(all_cards))
        if not self.touched or self.touched.requisitions:
            self._requisitions(row, force)

    def _requisitions(self, row: OrderOfBattle, force: Force) -> None:
        for position, (bought, name) in enumerate(force.requisitions):
            self.put(
                self.requisitions,
                Requisition,
                bought.id,
                force_id=force.id,
                card_id=bought.card if bought.card in force.cards else None,
                position=position,
                kind=bought.requisition,
                name=name,
                price=bought.price,
            ).force = row

    def _card(self, force: OrderOfBattle, position: int, card: Card, folded: Force) -> CrusadeCard:
        profile = card.profile
        row = self.put(
            self.cards,
            CrusadeCard,
            card.id,
            force_id=force.pk,
            position=position,
            name=card.name,
            datasheet=profile.datasheet,
            points=profile.points,
            below_datasheet=card.below_datasheet,
            model_count=profile.models,
            max_models=profile.max_models,
            keywords=list(profile.keywords),
            faction_keywords=list(profile.faction_keywords),
            weapons=list(profile.weapons),
            wargear=list(profile.wargear),
            outside_progression=not card.progresses,
            enhancement=card.enhancement.model_dump() if card.enhancement else None,
            xp=card.xp,
            xp_cap=card.xp_cap,
            rank=card.rank.id,
            kills=card.kills,
            battles_fought=card.battles_fought,
            battles_survived=card.battles_survived,
            times_marked=card.times_marked,
            crusade_points=card.crusade_points,
            honours=_honours(card),
            scars=[_scar(card, scar) for scar in card.scars],
            pending_honours=card.pending_honours,
            pending_tests=len(card.failed_tests),
            legendary_veterans=card.legendary_veterans,
            counters=_counters(card),
            fate=card.fate,
        )
        row.force, row.folded = force, folded
        return row

    def _flags(self, force: Force) -> list[Json]:
        return [
            {
                "fact": str(problem.fact),
                "battle": str(occasion.battle) if occasion.battle else None,
                "occasion": occasion.title,
                "rule": problem.rule,
                "card": str(problem.about) if problem.about else None,
                "message": problem.message,
            }
            for occasion, problem in force.problems
            if problem.severity is not Severity.WARNING
            and (problem.fact, problem.rule) not in self.waivers
        ]

    def _battle(self, header: facts.BattleFought, chapter: int) -> None:
        battle = self.put(
            self.battles,
            Battle,
            header.id,
            campaign_id=self.campaign.pk,
            points_limit=header.points_limit,
            mission=header.mission,
            played_on=header.played_on,
            recorded=True,
            chapter=chapter,
            settled=header.settled,
        )
        battle.campaign = self.campaign
        battle.armies = [
            self.put(
                self.sides,
                BattleSide,
                side.id,
                battle_id=header.id,
                force_id=side.force,
                position=position,
                name=side.name,
                team=side.team,
                stated_crusade_points=side.crusade_points,
                result=side.result,
                victory_points=side.victory_points,
            )
            for position, side in enumerate(header.sides)
        ]
        for row in battle.armies:
            row.battle = battle

    def _halves(self, state: Crusade) -> None:
        lines: dict[tuple[UUID, UUID | None], list[Json]] = defaultdict(list)
        for force in state.forces.values() if self.sides else ():
            for occasion, group in groupby(force.lines, attrgetter("occasion")):
                if occasion.battle in self.battles:
                    lines[force.id, occasion.battle] += (
                        {"card": line.card and str(line.card), **histories.told(line)}
                        for line in group
                    )

        for side in self.sides.values():
            if side.force_id is None or side.force_id not in state.forces:
                continue
            force, battle = state.forces[side.force_id], side.battle_id
            half, answer = force.halves.get(side.pk), force.answers.get(battle)
            self.set(
                side,
                reported=half is not None,
                report=half.model_dump(mode="json") if half else None,
                history=lines[force.id, battle] if half else [],
                flags=[f for f in self.forces[force.id].flags if f["battle"] == str(battle)],
                agrees=answer.agrees if answer else True if half else None,
                dispute=answer.note if answer else "",
            )

    def _void_the_rest(self) -> None:
        for card in self.cards.values():
            card.force = self.forces[card.force_id]
        recorded = [battle for battle in self.battles.values() if battle.recorded]
        # A void battle keeps its sides, so that its page can still say who fought.
        sides = [side for side in self.sides.values() if side.battle_id in self.folded]
        rows = (self.forces.values(), self.cards.values(), self.requisitions.values())
        for group in (*rows, self.chapters.values(), recorded, sides):
            self.void_the_rest(group)


def _honours(card: Card) -> list[Json]:
    return [
        {
            "id": str(honour.id),
            "kind": honour.kind,
            "slug": "-and-".join(honour.slugs),
            "name": honour.name,
            "effect": honour.effect,
            "weapon": honour.weapon,
            "crusade_points": card.worth(honour),
        }
        for honour in card.honours + card.abilities
    ]


def _scar(card: Card, scar: Scar) -> Json:
    told: Json = {"slug": scar.id, "name": scar.name, "effect": scar.effect}
    if isinstance(scar, facts.HeldScar):
        told["crusade_points"] = card.scar_worth(scar)
    return told


def _counters(holder: Force | Card) -> dict[str, int]:
    on = "force" if isinstance(holder, Force) else "unit"
    return {c.id: holder.counters.get(c.id, 0) for c in holder.rules.counters if c.on == on}

"""One game that each side reported by itself, as two battles."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from uuid import uuid4

from crusade.engine import facts
from crusade.models import Battle, BattleSide
from crusade.services import plans
from crusade.services.battles import forces_in
from crusade.services.ledger import writing
from crusade.services.reports import headline
from warledger.campaigns.access import Actor
from warledger.campaigns.ledger import COMMIT, Outcome, Terms
from warledger.facts import Refused
from warledger.naming import slugify

# A game that ends late is often reported by one side the next day.
DAYS_APART = 1


def twins(battles: Iterable[Battle]) -> Iterator[tuple[Battle, Battle]]:
    """Pairs with the same forces on about the same day, of which no force has reported both."""
    alike: dict[frozenset[object], list[Battle]] = {}
    for battle in sorted(battles, key=lambda battle: battle.created):
        alike.setdefault(frozenset(side.force_id for side in battle.armies), []).append(battle)
    for group in alike.values():
        for first, second in combinations(group, 2):
            one, other = (
                {side.force_id for side in b.armies if side.reported} for b in (first, second)
            )
            if (
                one
                and other
                and not one & other
                and abs(first.played_on - second.played_on).days <= DAYS_APART
            ):
                yield first, second


def half_reported(**where: object) -> list[Battle]:
    open_halves = {"sides__reported": False, "sides__force__isnull": False, "sides__void": False}
    return list(
        Battle.objects.filter(recorded=True, void=False, **open_halves, **where).distinct().listed()
    )


def twin_of(battle: Battle) -> Battle | None:
    if battle.void or all(side.reported for side in battle.armies if side.force_id):
        return None
    pairs = (pair for pair in twins(half_reported(campaign=battle.campaign_id)) if battle in pair)
    return next((other for pair in pairs for other in pair if other != battle), None)


def merge(*, actor: Actor, battle: Battle, terms: Terms = COMMIT) -> Outcome[Battle]:
    """Keep the earlier battle, and move the later one's halves into it as they were told."""
    with writing(actor, battle.campaign_id, lambda: forces_in(battle), terms) as writer:
        plans.require_taking_part(writer.role, battle)
        if (twin := twin_of(battle)) is None:
            raise Refused.outright("no-twin", "No other report of this game was found.")
        kept, dropped = (
            writer.state.battles[b.pk] for b in sorted([battle, twin], key=lambda b: b.created)
        )
        sides = {side.force: side for side in kept.sides}
        merged = kept.model_copy(update={"mission": kept.mission or dropped.mission})
        writer.write(merged, f"Merged two reports: {headline(kept)}")
        writer.void(dropped.id)
        for half in writer.live(facts.HalfReported):
            if half.battle == dropped.id and (told := dropped.side(half.id)):
                moved = half.model_copy(update={"id": sides[half.force].id, "battle": kept.id})
                writer.write(moved, place=writer.versions[half.id].place)
                writer.void(half.id)
                if not terms.dry_run:
                    story = BattleSide.objects.get(pk=half.id).story
                    BattleSide.objects.filter(pk=moved.id, story="").update(story=story)
                if note := _disagreement(merged, sides[half.force], dropped, told):
                    writer.write(
                        facts.ResultAnswered(
                            id=uuid4(), force=half.force, battle=kept.id, agrees=False, note=note
                        )
                    )
        for choice in writer.live(facts.ConsequenceChosen):
            if choice.battle == dropped.id:
                writer.write(choice.model_copy(update={"battle": kept.id}))
        return writer.commit().of(lambda books: books.battles[kept.id])


def _disagreement(
    kept: facts.BattleFought, side: facts.Side, dropped: facts.BattleFought, told: facts.Side
) -> str:
    if told.result != side.result:
        return f"It was a {facts.RESULT_NAMES[told.result].lower()} for us."
    if dropped.mission and slugify(dropped.mission) != slugify(kept.mission):
        return f"The mission was {dropped.mission}."
    return ""

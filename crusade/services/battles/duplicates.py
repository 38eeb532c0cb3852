"""One game that each side reported by itself, as two battles."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, groupby, permutations
from uuid import UUID, uuid4

from crusade.engine import facts
from crusade.models import Battle, BattleSide
from crusade.services.battles.sides import forces_in, require_taking_part
from crusade.services.fact_descriptions import headline
from crusade.services.ledger import Writer, writing
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.core.names import slugify
from warledger.ledger.versions import Version
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult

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


def merge(*, actor: Actor, battle: Battle, options: WriteOptions = COMMIT) -> WriteResult[Battle]:
    """Keep the earlier battle, and move the later one's halves into it as they were told."""
    with writing(actor, battle.campaign_id, lambda: forces_in(battle), options) as writer:
        require_taking_part(writer.role, battle)
        if (twin := twin_of(battle)) is None:
            raise Refused.outright("no-twin", "No other report of this game was found.")
        kept, dropped = (
            writer.state.battles[b.pk] for b in sorted([battle, twin], key=lambda b: b.created)
        )
        sides = {side.force: side for side in kept.sides}
        merged = kept.model_copy(update={"mission": kept.mission or dropped.mission})
        writer.write(merged, f"Merged two reports: {headline(kept)}")
        writer.void(dropped.id)
        for half in writer.facts_of(facts.HalfReported):
            if half.battle == dropped.id and (told := dropped.side(half.id)):
                moved = half.model_copy(update={"id": sides[half.force].id, "battle": kept.id})
                writer.write(moved, place=writer.versions[half.id].place)
                writer.void(half.id)
                if not options.dry_run:
                    story = BattleSide.objects.get(pk=half.id).story
                    BattleSide.objects.filter(pk=moved.id, story="").update(story=story)
                if note := _disagreement(merged, sides[half.force], dropped, told):
                    writer.write(
                        facts.ResultAnswered(
                            id=uuid4(), force=half.force, battle=kept.id, agrees=False, note=note
                        )
                    )
                _move_choices(writer, half.force, dropped.id, kept.id)
        return writer.commit().map(lambda books: books.battles[kept.id])


@dataclass(frozen=True)
class Merge:
    """One half that a merge moved, as the ledger holds it."""

    source: facts.HalfReported
    moved: facts.HalfReported
    disputes: list[UUID]
    action: int


def keep_whole(writer: Writer) -> None:
    """A restore of either battle takes their merge with it, so that each half counts once."""
    for done in list(_merges(writer)):
        source_returns = _comes_back(writer, done.source.id)
        moved_returns = _comes_back(writer, done.moved.id)
        if source_returns and _now(writer, done.moved.id).void:
            _move_choices(writer, done.source.force, done.moved.battle, done.source.battle)
        elif source_returns or _goes(writer, done.moved.id):
            _set_merged(writer, done, merged=False)
        elif moved_returns and _now(writer, done.moved.id).fact == done.moved:
            _set_merged(writer, done, merged=True)


def _merges(writer: Writer) -> Iterator[Merge]:
    """A merge is the one action that voids a force's half and writes it into another battle."""
    entries = writer.campaign.entries
    actions = entries.filter(fact__in=writer.staged, kind="half-reported").values("action")
    for action, group in groupby(entries.filter(action__in=actions), lambda entry: entry.action):
        written = [(writer.game.read(entry.payload, entry.format), entry) for entry in group]
        halves = [(f, entry) for f, entry in written if isinstance(f, facts.HalfReported)]
        answers = [f for f, _ in written if isinstance(f, facts.ResultAnswered)]
        for (source, old), (moved, new) in permutations(halves, 2):
            header_went = any(f.id == source.battle and entry.void for f, entry in written)
            if header_went and old.void and not new.void and source.force == moved.force:
                disputes = [answer.id for answer in answers if answer.force == moved.force]
                yield Merge(source, moved, disputes, action)


def _set_merged(writer: Writer, done: Merge, *, merged: bool) -> None:
    for fact_id in (done.source.battle, done.source.id):
        writer.stage(replace(_now(writer, fact_id), void=merged), writer.summaries.get(fact_id, ""))
    for fact_id in (done.moved.id, *done.disputes):
        version = replace(_now(writer, fact_id), void=not merged)
        writer.stage(version, writer.summaries.get(fact_id, ""))
    if merged:
        _move_choices(writer, done.source.force, done.source.battle, done.moved.battle)
    else:
        _move_choices(writer, done.source.force, done.moved.battle, done.source.battle)
        _give_back_words(writer, done)


def _give_back_words(writer: Writer, done: Merge) -> None:
    """The mission and the story that the merge copied, unless they have been edited since."""
    kept = done.moved.battle
    headers = list(writer.campaign.entries.filter(fact=kept))
    if kept not in writer.staged and headers[-1].action == done.action:
        writer.write(writer.game.read(headers[-2].payload, headers[-2].format))
    if not writer.options.dry_run:
        story = BattleSide.objects.get(pk=done.source.id).story
        BattleSide.objects.filter(pk=done.moved.id, story=story).update(story="")


def _move_choices(writer: Writer, force: UUID, source: UUID, target: UUID) -> None:
    for choice in writer.facts_of(facts.ConsequenceChosen):
        if (choice.force, choice.battle) == (force, source):
            writer.write(choice.model_copy(update={"battle": target}))


def _now(writer: Writer, fact_id: UUID) -> Version:
    return writer.staged.get(fact_id) or writer.versions[fact_id]


def _comes_back(writer: Writer, fact_id: UUID) -> bool:
    return writer.versions[fact_id].void and not _now(writer, fact_id).void


def _goes(writer: Writer, fact_id: UUID) -> bool:
    return _now(writer, fact_id).void and not writer.versions[fact_id].void


def _disagreement(
    kept: facts.BattleFought, side: facts.Side, dropped: facts.BattleFought, told: facts.Side
) -> str:
    if told.result != side.result:
        return f"It was a {facts.RESULT_NAMES[told.result].lower()} for us."
    if dropped.mission and slugify(dropped.mission) != slugify(kept.mission):
        return f"The mission was {dropped.mission}."
    return ""

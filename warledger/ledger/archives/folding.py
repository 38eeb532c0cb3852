"""Makes the rows of a restored ledger, folding a few subjects at a time."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from uuid import UUID

from django.db import transaction

from warledger.core.bounds import batches
from warledger.ledger.game_facts import Subjects
from warledger.ledger.games import game_of
from warledger.ledger.reader import Ledger
from warledger.ledger.versions import COLUMNS, Version
from warledger.models import Campaign, Entry

FACTS_AT_ONCE = 200


@dataclass(slots=True)
class Outline:
    """What the folds need to know of a fact before they read it."""

    first_sequence: int
    first_action: int
    folded_for: Subjects = None
    # Taken back by its author, so it needs no rows.
    undone: bool = False


def make_rows(campaign: Campaign) -> None:
    outlines = _outlines(campaign)
    for subjects, facts in _groups(outlines):
        facts.sort(key=lambda fact: outlines[fact].first_sequence)
        latest = _latest(campaign, facts)
        # A voided fact had rows until it was voided, and its record's pages still need them.
        voided = {
            fact: replace(version, void=False)
            for fact, version in latest.items()
            if version.void and not outlines[fact].undone
        }
        if voided:
            _project(campaign, subjects, latest | voided)
        _project(campaign, subjects, latest)


def _outlines(campaign: Campaign) -> dict[UUID, Outline]:
    outlines: dict[UUID, Outline] = {}
    entries = campaign.entries.values_list("sequence", "action", "undoes", "payload", "format")
    for sequence, action, undoes, payload, format in entries.iterator(FACTS_AT_ONCE):
        fact = game_of(campaign).read(payload, format)
        outline = outlines.setdefault(fact.id, Outline(sequence, action))
        outline.folded_for = game_of(campaign).folded_for(fact)
        outline.undone = undoes == outline.first_action
    return outlines


def _groups(outlines: dict[UUID, Outline]) -> Iterator[tuple[Subjects, list[UUID]]]:
    """The campaign's own facts, then those of each group of subjects."""
    yield None, [fact for fact, outline in outlines.items() if not outline.folded_for]

    common = {fact for fact, outline in outlines.items() if outline.folded_for is None}
    by_subject: dict[UUID, list[UUID]] = defaultdict(list)
    for fact, outline in outlines.items():
        for subject in outline.folded_for or ():
            by_subject[subject].append(fact)

    group: set[UUID] = set()
    facts: set[UUID] = set()
    for subject, its_facts in by_subject.items():
        group.add(subject)
        facts.update(its_facts)
        if len(facts) >= FACTS_AT_ONCE:
            yield group, list(common | facts)
            group = set()
            facts = set()
    if group:
        yield group, list(common | facts)


def _latest(campaign: Campaign, facts: list[UUID]) -> dict[UUID, Version]:
    """Not through `latest_versions`, whose cache is for the campaigns that are being played."""
    latest = {}
    for some in batches(facts, FACTS_AT_ONCE):
        for entry in Entry.objects.filter(fact__in=some).only(*COLUMNS):
            version = Version.of(entry, game_of(campaign).read)
            latest[version.fact.id] = version
    return latest


def _project(campaign: Campaign, subjects: Subjects, latest: dict[UUID, Version]) -> None:
    ledger = Ledger(game_of(campaign), campaign, subjects)
    ledger.versions = latest
    rows = ledger.project()
    with transaction.atomic():
        rows.save()

"""Lays a book or a codex out for the Rules page, in sections that a search can narrow."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from crusade.engine import missions, tables
from crusade.engine.missions.books import Briefing
from crusade.engine.rules import Rules
from crusade.packs.contents import Contents
from crusade.packs.reminders import is_worked_out
from crusade.pages.rule_words import needs_in_words, terms_of
from warledger.core.names import slugify

MODIFICATIONS = (
    "Two dice, both rolled again on a double. Both results go on one weapon of one model: the "
    "CHARACTER or unit champion, if there is one. The weapon cannot be a relic, an Enhancement or "
    "already modified."
)


class Row(NamedTuple):
    name: str
    effect: str = ""
    terms: Sequence[str] = ()
    # None for what is neither a rule that is worked out nor a reminder, such as a tracker.
    worked_out: bool | None = None
    # The faces of the die that give it, if it is rolled for.
    faces: str = ""
    briefing: Briefing | None = None


class Group(NamedTuple):
    title: str
    note: str
    rows: list[Row]


class Section(NamedTuple):
    title: str
    note: str
    groups: list[Group]


def sections_of(contents: Contents, search: str = "") -> list[Section]:
    """Only the rows that have every word of the search, in themselves or in their headings."""
    words = [slugify(word) for word in search.split()]
    sections = []
    for section in _sections(contents):
        groups = []
        for group in section.groups:
            headings = f"{section.title} {group.title}"
            if rows := [row for row in group.rows if _has_words(row, headings, words)]:
                groups.append(group._replace(rows=rows))
        if groups:
            sections.append(section._replace(groups=groups))
    return sections


def _has_words(row: Row, headings: str, words: list[str]) -> bool:
    if not words:
        return True
    texts = [headings, row.name, row.effect, *row.terms]
    if row.briefing:
        texts += [f"{name} {rule}" for name, rule in row.briefing.mission.rules.items()]
    searched = slugify(" ".join(texts))
    return all(word in searched for word in words)


def _sections(contents: Contents) -> Iterator[Section]:
    rules = contents.rules

    def plain(title: str, entries: Iterable[tables.Described], note: str = "") -> Section:
        return Section(title, note, [Group("", "", _rows(entries, rules))])

    yield plain("Special rules", contents.special_rules)
    yield Section("Trackers", "", list(_trackers(contents)))
    yield Section("Battle Traits", "A duplicate trait is rolled again.", list(_traits(contents)))
    modifications = Group("", "", _die_rows(contents.weapon_modifications, rules))
    yield Section("Weapon Modifications", MODIFICATIONS, [modifications])
    relics_note = "Chosen, for a CHARACTER. One copy in a force."
    yield Section("Crusade Relics", relics_note, list(_relics(contents)))
    yield Section("Other honours", "", list(_awards(contents)))
    yield Section("Battle Scars", "", list(_scars(contents)))
    yield plain("Requisitions", contents.requisitions)
    yield plain("Actions", contents.actions, "These are found with the Requisitions.")
    yield plain("Agendas", contents.agendas)
    yield plain("Blessings", contents.blessings)
    yield Section("Missions", "Each is named with its victor’s bonus.", list(_missions(contents)))
    yield Section("Notes on the source", "", list(_source_notes(contents)))


def _row(entry: tables.Described, rules: Rules) -> Row:
    effect = entry.effect
    if isinstance(entry, tables.Agenda) and not effect:
        effect = " ".join(tally.ask for tally in entry.tallies)
    return Row(entry.name, effect, terms_of(entry, rules), is_worked_out(entry, rules))


def _rows(entries: Iterable[tables.Described], rules: Rules) -> list[Row]:
    return [_row(entry, rules) for entry in entries]


def _die_rows(by_face: Sequence[tables.Described | None], rules: Rules) -> list[Row]:
    """One row for each run of faces. None is a face that sends a unit to the core scars."""
    rows = []
    first_face = 1
    for entry, run in groupby(by_face):
        last_face = first_face + len(list(run)) - 1
        faces = f"{first_face}–{last_face}" if last_face > first_face else str(first_face)
        row = _row(entry, rules) if entry else Row("Roll on the core table")
        rows.append(row._replace(faces=faces))
        first_face = last_face + 1
    return rows


def _trackers(contents: Contents) -> Iterator[Group]:
    counters = contents.own(contents.rules.counters, "counters")
    trackers = contents.own(contents.rules.trackers, "trackers")
    shown: list[tables.Kept] = [kept for kept in (*counters, *trackers) if not kept.minor]
    yield Group("", "", [Row(kept.name, kept.effect, [f"On each {kept.on}"]) for kept in shown])
    for counter in counters:
        stages = [Row(stage.name, stage.effect, [f"From {stage.at}"]) for stage in counter.stages]
        yield Group(counter.name, "", stages)
    for tracker in trackers:
        options = list(tracker.options)
        for column in tracker.columns:
            options += column.options
        explained = [Row(option.name, option.effect) for option in options if option.effect]
        yield Group(tracker.name, "", explained)


def _traits(contents: Contents) -> Iterator[Group]:
    rules = contents.rules
    for table in contents.own(rules.trait_tables, "trait_tables"):
        limits = [" or ".join(table.keywords), needs_in_words(table.needs, rules)]
        note = " · ".join(limit for limit in limits if limit)
        yield Group(table.name, note, _die_rows(table.faces, rules))


def _relics(contents: Contents) -> Iterator[Group]:
    rules = contents.rules
    for tier in rules.relic_tiers:
        note = f"From {rules.rank[tier.rank].name}, {tier.crusade_points:+} Crusade pts"
        yield Group(tier.name, note, _rows(contents.own(tier.relics, "relics"), rules))


def _awards(contents: Contents) -> Iterator[Group]:
    awards = contents.own(contents.rules.awards, "awards")
    for family in contents.rules.families:
        members = [award for award in awards if award.family == family.id]
        yield Group(family.name, family.effect, _rows(members, contents.rules))


def _scars(contents: Contents) -> Iterator[Group]:
    rules = contents.rules
    listed: list[tables.Scar | None] = []
    if contents.pack.kind == "book":
        listed += rules.scars[: tables.DIE_FACES]
        yield Group("", "", _die_rows(listed, rules))
    for table in contents.own(rules.scar_tables, "scar_tables"):
        by_face = [rules.scar.get(scar_id) for scar_id in table.faces]
        listed += by_face
        yield Group(table.name, needs_in_words(table.needs, rules), _die_rows(by_face, rules))
    others = [scar for scar in contents.own(rules.scars, "scars") if scar not in listed]
    yield Group("Other scars" if listed else "", "", _rows(others, rules))


def _missions(contents: Contents) -> Iterator[Group]:
    rules = contents.rules
    rows = []
    for mission in contents.missions:
        briefing = missions.briefing(rules.book, mission.id)
        rows.append(_row(mission, rules)._replace(briefing=briefing))
    yield Group("", "", rows)

    book = missions.of_book(contents.pack.id)
    reminders = book.reminders if book else {}
    for heading, texts in reminders.items():
        yield Group(heading, "", [Row(name, text) for name, text in texts.items()])


def _source_notes(contents: Contents) -> Iterator[Group]:
    pack = contents.pack
    yield Group("What the source has lost", "", [Row("", loss) for loss in pack.lost])
    yield Group("How unclear rules are read", "", [Row("", reading) for reading in pack.readings])

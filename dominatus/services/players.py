"""Setting the campaign up: its schedule, who is in which Alliance, and their hands."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any, cast
from uuid import UUID, uuid4

from django.http import Http404

from dominatus.engine import alliances, facts
from dominatus.engine.cards import ALLIANCES, alliance_name, deck
from dominatus.engine.state import Dominatus
from dominatus.models import Player, War
from dominatus.services.ledger import Writer, as_warmaster, writing
from warledger.access import Actor
from warledger.core.facts import Refused, Value
from warledger.ledger.locks import locked
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult
from warledger.models import NAME_LENGTH, Campaign
from warledger.rosters import Roster

# Leaves room for the number that tells two units of one name apart.
UNIT_NAME_LENGTH = NAME_LENGTH - 5


class Unit(Value):
    name: str
    keywords: tuple[str, ...]


class ArchivedUnits(Value):
    """What an archive keeps of a campaign outside its ledger: each seat's army list."""

    units: dict[UUID, list[Unit]]


def set_up(
    *,
    actor: Actor,
    campaign: Campaign,
    schedule: Sequence[Mapping[str, int]] = ({}, {}, {}),
    physical_cards: bool | None = None,
    players_arrange: bool | None = None,
    options: WriteOptions = COMMIT,
) -> WriteResult[War]:
    """Whatever is left out, even of one phase's schedule, stays as it is."""
    with as_warmaster(actor, campaign.pk, options) as writer:
        war = War.of(campaign)
        phases = zip(war.schedule, schedule, strict=True)
        fact = facts.SetUp(
            id=uuid4(),
            schedule=[current | dict(changes) for current, changes in phases],
            physical_cards=war.physical_cards if physical_cards is None else physical_cards,
            players_arrange=war.players_arrange if players_arrange is None else players_arrange,
        )
        battles = ", ".join(str(phase.battles) for phase in fact.schedule)
        writer.write(fact, f"Battle Schedule set: {battles} battles")
        result = writer.commit().showing(fact.model_dump())
        return result.map(lambda rows: rows.wars[campaign.pk])


def enlist(
    *,
    actor: Actor,
    campaign: Campaign,
    changes: Mapping[UUID, Mapping[str, Any]],
    options: WriteOptions = COMMIT,
) -> WriteResult[dict[UUID, Player]]:
    """Change players' Alliances, factions, groups or attendance. Earlier results stay as won."""
    with writing(actor, campaign.pk, options) as writer:
        state = writer.state_before()
        for seat, change in changes.items():
            _enlist_one(writer, state, seat, change)
        return writer.commit().map(lambda rows: rows.players)


def _enlist_one(writer: Writer, state: Dominatus, seat: UUID, change: Mapping[str, Any]) -> None:
    if seat not in state.names:
        raise Http404
    if change.get("alliance") not in (None, *ALLIANCES):
        message = f"The Alliances are {', '.join(ALLIANCES)}."
        raise Refused.outright("unknown-alliance", message, "alliance")
    corrects = writer.options.corrects
    current = state.players[seat].enlisted if seat in state.players else None
    if corrects:
        corrected = cast(facts.Enlisted, writer.version_of(corrects, facts.Enlisted).fact)
        before = corrected.model_copy(update={"seat": seat})
    else:
        before = current or facts.Enlisted(id=seat, seat=seat)
    after = before.model_copy(update=change)

    writer.role.require_acts_for(seat)
    if after.alliance != before.alliance or after.group != before.group:
        writer.role.require_officer()
    if corrects or after != current:
        fact = after.model_copy(update={"id": writer.new_id(facts.Enlisted)})
        writer.write(fact, _describe_enlistment(state.name(seat), fact))


def _describe_enlistment(name: str, fact: facts.Enlisted) -> str:
    parts = [alliance_name(fact.alliance) or "no Alliance", fact.faction, fact.group]
    if fact.sitting_out:
        parts.append("sitting out")
    return f"{name}: {', '.join(part for part in parts if part)}"


def share_among_alliances(
    *, actor: Actor, campaign: Campaign, count: int, options: WriteOptions = COMMIT
) -> WriteResult[dict[UUID, Player]]:
    """Enlist the players evenly in `count` Alliances, by faction where that allows."""
    actor.role_in(campaign).require_officer()
    proposed = alliances.propose(_factions(campaign), count)
    changes = {seat: {"alliance": alliance} for seat, alliance in proposed.items()}
    return enlist(actor=actor, campaign=campaign, changes=changes, options=options)


def _factions(campaign: Campaign) -> dict[UUID, str]:
    """The faction of each seat that is to have an Alliance. A Warmaster must enlist to be one."""
    enlisted = dict(campaign.players.filter(void=False).values_list("pk", "faction"))
    return {
        seat.pk: enlisted.get(seat.pk, "")
        for seat in campaign.seats.filter(removed=False)
        if seat.pk in enlisted or not seat.is_officer
    }


def change_hand(
    *,
    actor: Actor,
    player: Player,
    reason: str,
    add: Sequence[str] = (),
    remove: Sequence[str] = (),
    agenda_achieved: int = 0,
    options: WriteOptions = COMMIT,
) -> WriteResult[Player]:
    if not (add or remove or agenda_achieved):
        raise Refused.outright("empty-adjustment", "Give a card to add or to take away.")
    with as_warmaster(actor, player.campaign_id, options) as writer:
        fact = facts.HandChanged(
            id=uuid4(),
            seat=player.pk,
            add=tuple(add),
            remove=tuple(remove),
            agenda_achieved=agenda_achieved,
            reason=reason,
        )
        changes = [f"+{deck().upgrade[card].name}" for card in add]
        changes += [f"−{deck().upgrade[card].name}" for card in remove]
        if agenda_achieved:
            changes.append(f"{agenda_achieved:+} Agenda Achieved")
        writer.write(fact, f"{player}: {', '.join(changes)}")
        return writer.commit().map(lambda rows: rows.players[player.pk])


def history(player: Player, withheld: Collection[str]) -> list[dict[str, str]]:
    """A player's history in words. The lines of `withheld` facts say what happened but not why."""
    lines = []
    for line in player.history_lines:
        fact_id = str(line.fact)
        text = str(line.what) if fact_id in withheld else str(line)
        lines.append({"fact": fact_id, "text": text})
    return lines


def take_list(*, actor: Actor, player: Player, roster: Roster) -> Player:
    """Keep an army list's units, so that Upgrades can go only to those that can have them."""
    with locked(player.campaign_id) as campaign:
        actor.role_in(campaign).require_acts_for(player.pk)
        player.units = [unit.model_dump(mode="json") for unit in _units_in(roster)]
        player.save(update_fields=["units"])
        return player


def _units_in(roster: Roster) -> list[Unit]:
    """The second unit of a name has a 2 after it, and so on."""
    times_seen: Counter[str] = Counter()
    units = []
    for listed in roster.units:
        name = (listed.custom_name or listed.name)[:UNIT_NAME_LENGTH]
        times_seen[name] += 1
        if times_seen[name] > 1:
            name = f"{name} {times_seen[name]}"
        keywords = list(listed.keywords)
        if listed.warlord:
            keywords.append("WARLORD")
        units.append(Unit(name=name, keywords=keywords))
    return units

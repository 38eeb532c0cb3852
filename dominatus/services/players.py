"""Setting the campaign up: its schedule, who is in which Alliance, and their hands."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any, cast
from uuid import UUID, uuid4

from django.http import Http404

from dominatus.engine import facts
from dominatus.engine.cards import ALLIANCES, alliance_name, deck
from dominatus.models import Player, War
from dominatus.services.ledger import Writer, as_warmaster, writing
from warledger.access import Actor
from warledger.core.facts import Refused, Value
from warledger.ledger.locks import locked
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult
from warledger.models import NAME_LENGTH, Campaign
from warledger.rosters import Roster


class Unit(Value):
    name: str
    keywords: tuple[str, ...]


class Words(Value):
    """What an archive keeps of an event outside its ledger."""

    units: dict[UUID, list[Unit]]


def set_up(
    *,
    actor: Actor,
    campaign: Campaign,
    schedule: Sequence[Mapping[str, int]] = ({}, {}, {}),
    options: WriteOptions = COMMIT,
    **changes: bool,
) -> WriteResult[War]:
    """Whatever is left out, even of one phase's schedule, stays as it is."""
    with as_warmaster(actor, campaign.pk, options) as writer:
        war = War.of(campaign)
        fact = facts.SetUp(
            id=uuid4(),
            schedule=[was | dict(now) for was, now in zip(war.schedule, schedule, strict=True)],
            physical_cards=changes.get("physical_cards", war.physical_cards),
            players_arrange=changes.get("players_arrange", war.players_arrange),
        )
        battles = ", ".join(str(one.battles) for one in fact.schedule)
        writer.write(fact, f"Battle Schedule set: {battles} battles")
        outcome = writer.commit().showing(fact.model_dump())
        return outcome.map(lambda board: board.wars[campaign.pk])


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
            if seat not in state.names:
                raise Http404
            if change.get("alliance") not in (None, *ALLIANCES):
                raise Refused.outright(
                    "unknown-alliance", f"The Alliances are {', '.join(ALLIANCES)}.", "alliance"
                )
            was = state.players[seat].enlisted if seat in state.players else None
            before = was or facts.Enlisted(id=seat, seat=seat)
            if options.corrects:
                before = _being_corrected(writer, options.corrects, seat)
            now = before.model_copy(update=change)
            writer.role.require_acts_for(seat)
            if (now.alliance, now.group) != (before.alliance, before.group):
                writer.role.require_officer()
            if now != was or options.corrects:
                writer.write(
                    now.model_copy(update={"id": writer.new_id(facts.Enlisted)}),
                    _told(state.name(seat), now),
                )
        return writer.commit().map(lambda board: board.players)


def _being_corrected(writer: Writer, fact_id: UUID, seat: UUID) -> facts.Enlisted:
    """A correction changes only the parts that it names."""
    fact = writer.version_of(fact_id, facts.Enlisted).fact
    return cast(facts.Enlisted, fact).model_copy(update={"seat": seat})


def factions(campaign: Campaign) -> dict[UUID, str]:
    """Everyone who is to have an Alliance. A Warmaster is among them only once enlisted."""
    enlisted = dict(campaign.players.filter(void=False).values_list("pk", "faction"))
    seats = campaign.seats.filter(removed=False)
    return {
        seat.pk: enlisted.get(seat.pk, "")
        for seat in seats
        if seat.pk in enlisted or not seat.is_officer
    }


def _told(name: str, fact: facts.Enlisted) -> str:
    alliance = alliance_name(fact.alliance) if fact.alliance else "no Alliance"
    parts = [alliance, fact.faction, fact.group, "sitting out" if fact.sitting_out else ""]
    return f"{name}: {', '.join(filter(None, parts))}"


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
        cards = [
            f"{sign}{deck().upgrade[card].name}"
            for sign, own in (("+", add), ("−", remove))
            for card in own
        ]
        achieved = [f"{agenda_achieved:+} Agenda Achieved"] if agenda_achieved else []
        writer.write(fact, f"{player}: {', '.join(cards + achieved)}")
        return writer.commit().map(lambda board: board.players[player.pk])


def history(player: Player, withheld: Collection[str]) -> list[dict[str, str]]:
    """A line ends with why it happened, which is left off for the facts that are `withheld`."""
    return [
        line | {"text": line["text"].partition(": ")[0]} if line["fact"] in withheld else line
        for line in player.history
    ]


def take_list(*, actor: Actor, player: Player, roster: Roster) -> Player:
    """Keep an army list's units, so that Upgrades can go only to those that can have them."""
    with locked(player.campaign_id) as campaign:
        actor.role_in(campaign).require_acts_for(player.pk)
        names: Counter[str] = Counter()
        player.units = []
        for unit in roster.units:
            names[name := (unit.custom_name or unit.name)[: NAME_LENGTH - 5]] += 1
            keywords = (*unit.keywords, *(["WARLORD"] if unit.warlord else []))
            player.units.append(
                Unit(
                    name=f"{name} {names[name]}" if names[name] > 1 else name, keywords=keywords
                ).model_dump(mode="json")
            )
        player.save(update_fields=["units"])
        return player

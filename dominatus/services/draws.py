"""Dealing each player's first draw, and keeping a card from it."""

from uuid import uuid4

from dominatus.engine import draws, facts
from dominatus.engine.cards import deck
from dominatus.engine.state import Dominatus
from dominatus.models import Draw
from dominatus.projection import draw_id
from dominatus.services.ledger import Writer, writing
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger import dice
from warledger.ledger.games import game_of
from warledger.ledger.reader import Ledger
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult


def deal(writer: Writer, state: Dominatus) -> bool:
    """After any write, top up the first draws. Each has its own shuffle, which never changes."""
    staged = len(writer.staged)
    for player in () if state.physical_cards else state.players.values():
        if not (player.draws and (draw := player.draws[0]).count):
            continue
        possible, offered = draws.options(player, draw), draws.offered(state, player)
        if len(offered) == min(draw.count, len(possible)):
            continue
        order = dict.fromkeys(
            [*offered, *dice.shuffled(writer.campaign, draw_id(draw.key), deck().upgrade)]
        )
        earlier, (source, seat, kind) = state.dealt.get(draw.key), draw.key
        cards = tuple(card for card in order if card in possible)[: draw.count]
        writer.write(
            facts.Dealt(
                id=earlier.id if earlier else uuid4(),
                seat=seat,
                source=source,
                draw=kind,
                cards=cards,
            )
        )
    return len(writer.staged) > staged


def keep(
    *, actor: Actor, draw: Draw, card: str, options: WriteOptions = COMMIT
) -> WriteResult[Draw]:
    """Keep a card or take an option. For the Warmaster with a reason, change one that was kept."""
    with writing(actor, draw.campaign_id, options) as writer:
        writer.role.require_acts_for(draw.seat_id)
        earlier = next(
            (one.kept for one in writer.state.settled if draw_id(one.key) == draw.pk), None
        )
        if earlier and not (writer.role.is_officer and (options.reason or options.dry_run)):
            message = f"This draw is settled: {told(earlier, writer.state.name(earlier.seat))}."
            raise Refused.outright("already-kept", message)
        state = writer.state_before_fact(earlier.id) if earlier else writer.state
        player = state.player(draw.seat_id)
        if not player.draws or draw_id(player.draws[0].key) != draw.pk:
            raise Refused.outright(
                "not-open", "This draw is not open. Earlier ones are settled first."
            )
        allowed = (
            draws.options(player, player.draws[0])
            if earlier or options.override
            else draws.offered(state, player)
        )
        if card not in allowed:
            raise Refused.outright("not-on-offer", f"On offer: {', '.join(allowed)}.", "card")
        source, seat, kind = player.draws[0].key
        fact = facts.Kept(
            id=earlier.id if earlier else uuid4(), seat=seat, source=source, draw=kind, card=card
        )
        writer.write(fact, f"{'Corrected: ' if earlier else ''}{told(fact, state.name(seat))}")
        return writer.commit().map(lambda board: board.draws[draw.pk])


def could_have_been(draw: Draw) -> list[str]:
    """Every card or option that a settled draw could have given, for correcting it."""
    book = Ledger(game_of(draw.campaign), draw.campaign)
    player = book.state_before_fact(draw.fact).player(draw.seat_id) if draw.fact else None
    return (
        next(
            (draws.options(player, one) for one in player.draws if draw_id(one.key) == draw.pk), []
        )
        if player
        else []
    )


def option_name(option: str) -> str:
    card = deck().upgrade.get(option)
    return card.name if card else Draw.NAMES.get(option, option.capitalize())


def choice_made(kind: str, option: str) -> str:
    """What a player did with a draw, to follow their name."""
    if kind == "fresh-supplies":
        return f"took a {option_name(option)} from Fresh Supplies"
    if kind not in draws.DISCARDS:
        return f"kept {option_name(option)}"
    if option == draws.NOTHING:
        return f"swapped no {option_name(draws.DISCARDS[kind][0])}"
    return f"gave up {option_name(option)}"


def told(fact: facts.Kept, name: str) -> str:
    return f"{name} {choice_made(fact.draw, fact.card)}"

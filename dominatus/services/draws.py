"""Dealing each player's open draw, and keeping a card from it."""

from uuid import uuid4

from dominatus.engine import draws, facts, state
from dominatus.engine.cards import deck
from dominatus.models import Draw
from dominatus.services.ledger import Writer, reading, writing
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger import dice
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult


def deal(writer: Writer, after: state.Dominatus) -> bool:
    """Stage a deal for each open draw that is short of cards, and return whether there was any."""
    if after.physical_cards:
        return False
    already_staged = len(writer.staged)
    for player in after.players.values():
        if player.open_draw and player.open_draw.count:
            _top_up(writer, after, player, player.open_draw)
    return len(writer.staged) > already_staged


def _top_up(writer: Writer, after: state.Dominatus, player: state.Player, draw: state.Draw) -> None:
    """Cards that were dealt stay. More come from the draw's own shuffle, which never changes."""
    possible = draws.options(player, draw)
    offered = draws.offered(after, player)
    if len(offered) == min(draw.count, len(possible)):
        return
    shuffled = dice.shuffled(writer.campaign, draw.key.id, deck().upgrade)
    more = [card for card in shuffled if card in possible and card not in offered]
    earlier = after.dealt.get(draw.key)
    fact = facts.Dealt(
        id=earlier.id if earlier else uuid4(),
        seat=draw.key.seat,
        source=draw.key.source,
        draw=draw.key.kind,
        cards=(offered + more)[: draw.count],
    )
    writer.write(fact)


def keep(
    *, actor: Actor, draw: Draw, card: str, options: WriteOptions = COMMIT
) -> WriteResult[Draw]:
    """Keep a card or take an option. With a reason, the Warmaster can change one that was kept."""
    with writing(actor, draw.campaign_id, options) as writer:
        writer.role.require_acts_for(draw.seat_id)
        name = writer.state.name(draw.seat_id)
        earlier = _kept_from(writer.state, draw)
        may_correct = writer.role.is_officer and (options.reason or options.dry_run)
        if earlier and not may_correct:
            message = (
                f"This draw has already been made: {describe(name, earlier.draw, earlier.card)}."
            )
            raise Refused.outright("already-kept", message)

        before = writer.state_before_fact(earlier.id) if earlier else writer.state
        player = before.players.get(draw.seat_id)
        if player is None or player.open_draw is None or player.open_draw.key.id != draw.pk:
            message = "This draw is not open yet. Make the earlier draws first."
            raise Refused.outright("not-open", message)
        if earlier or options.override:
            allowed = draws.options(player, player.open_draw)
        else:
            allowed = draws.offered(before, player)
        if card not in allowed:
            raise Refused.outright("not-on-offer", f"On offer: {', '.join(allowed)}.", "card")

        key = player.open_draw.key
        fact_id = earlier.id if earlier else uuid4()
        fact = facts.Kept(id=fact_id, seat=key.seat, source=key.source, draw=key.kind, card=card)
        summary = describe(name, key.kind, card)
        writer.write(fact, f"Corrected: {summary}" if earlier else summary)
        return writer.commit().map(lambda rows: rows.draws[draw.pk])


def _kept_from(folded: state.Dominatus, draw: Draw) -> facts.Kept | None:
    own = (settled for settled in folded.settled if settled.key.seat == draw.seat_id)
    return next((settled.kept for settled in own if settled.key.id == draw.pk), None)


def could_have_been(draw: Draw) -> list[str]:
    """Every card or option that a settled draw could have given, for correcting it."""
    if draw.fact is None:
        return []
    player = reading(draw.campaign).state_before_fact(draw.fact).players.get(draw.seat_id)
    if player is None:
        return []
    for unsettled in player.draws:
        if unsettled.key.id == draw.pk:
            return draws.options(player, unsettled)
    return []


def describe(player_name: str, kind: str, option: str) -> str:
    """What a player did with a draw of this kind."""
    option_name = draws.option_name(option)
    if kind == "fresh-supplies":
        return f"{player_name} took a {option_name} from {draws.kind_name(kind)}"
    if kind not in draws.SWAPS:
        return f"{player_name} kept {option_name}"
    if option == draws.NOTHING:
        return f"{player_name} swapped no {draws.kind_name(draws.SWAPS[kind].gives_up)}"
    return f"{player_name} gave up {option_name}"

"""What a Dominatus campaign is waiting for, from its players and from its Warmaster."""

from collections.abc import Iterator, Sequence

from django.db.models import F, Q
from django.urls import reverse

from dominatus.engine.cards import deck
from dominatus.models import Draw, Game, Phase, Player, War
from dominatus.pages.room import Room
from warledger.access import Role
from warledger.campaigns.prompts import PlayerTask
from warledger.models import Seat


def draws_of(seats: Sequence[Seat]) -> list[PlayerTask]:
    by_id = {seat.pk: seat for seat in seats}
    return [
        PlayerTask(
            by_id[draw.seat_id],
            f"{draw}: yours to choose.",
            draw.why,
            "Choose",
            draw.get_absolute_url(),
        )
        for draw in Draw.objects.filter(seat__in=seats, status="open", void=False)
    ]


def for_seats(seats: Sequence[Seat]) -> list[PlayerTask]:
    found = [*draws_of(seats), *_games_of(seats)]
    for seat in seats:
        found += _warmaster(Room(Role(seat.campaign, seat))) if seat.is_officer else _player(seat)
    return found


def _games_of(seats: Sequence[Seat]) -> Iterator[PlayerTask]:
    """The newest first, so that a game that was never reported does not hide tonight's."""
    by_id = {seat.pk: seat for seat in seats}
    to_play = Q(result=None, phase__ending=None, first__removed=False, second__removed=False)
    contested = Q(result__isnull=False, sheet__contested=True)
    games = Game.objects.filter(Q(first__in=seats) | Q(second__in=seats), void=False)
    games = games.filter(to_play | contested).select_related("first", "second")
    for game in games.order_by(F("round__number").desc(nulls_first=True), "-position"):
        for own, other in ((game.first, game.second), (game.second, game.first)):
            if own.pk in by_id:
                yield _about(game, by_id[own.pk], other)


def _about(game: Game, seat: Seat, opponent: Seat) -> PlayerTask:
    if game.result:
        title = f"Late taps changed the winner of your game with {opponent}."
        note = f"Filed: {game.verdict}. That stands until the Warmaster rules on it."
        return PlayerTask(
            seat, title, note, "See the sheet", reverse("score-sheet", args=[game.pk])
        )
    table = f" at table {game.table}" if game.table else ""
    note = "The mission, then Upgrades, then the score sheet."
    if withdrawn := game.plans.get(str(seat.pk), {}).get("withdrawn"):
        names = " and ".join(deck().upgrade[card].name for card in withdrawn)
        note = f"You no longer hold {names}. Declare your Upgrades again."
    title = f"You play {opponent}{table}."
    return PlayerTask(seat, title, note, "Open the game", game.get_absolute_url())


def _player(seat: Seat) -> Iterator[PlayerTask]:
    player, war = Player.objects.filter(pk=seat.pk, void=False).first(), War.of(seat.campaign)
    if player is None or not (player.faction or player.alliance):
        url, note = (
            reverse("stash-edit", args=[seat.pk]),
            "The Warmaster forms the Alliances from them.",
        )
        yield PlayerTask(seat, "Which faction are you playing?", note, "Name it", url)
    elif _chooses_location(seat, player, war):
        url = reverse("location-choice", args=[seat.campaign_id])
        yield PlayerTask(
            seat,
            "Your Alliance chooses the next Location.",
            "Agree on it, and one of you enters it.",
            "Choose",
            url,
        )


def _chooses_location(seat: Seat, player: Player, war: War) -> bool:
    if not war.chooser or war.chooser != player.alliance or war.next_location:
        return False
    phase = seat.campaign.phases.filter(void=False).last()
    return phase is not None and phase.rewards(seat.pk)


def _warmaster(room: Room) -> Iterator[PlayerTask]:
    seat, phase = room.role.require_seat(), room.phase

    def summons(
        title: str, note: str, action: str, name: str, pk: object = seat.campaign_id
    ) -> PlayerTask:
        return PlayerTask(seat, title, note, action, reverse(name, args=[pk]))

    if sum(bool(alliance["players"]) for alliance in room.alliances) < 2:
        yield summons(
            "The players need Alliances.",
            "Seat them on the Players page first.",
            "Form Alliances",
            "alliances",
        )
    elif phase and phase.hidden:
        yield summons(
            f"{phase} has Outcomes to read out.",
            "Players see each once you reveal it.",
            "Read them out",
            "phase",
            phase.pk,
        )
    elif phase and not phase.ending:
        yield from _in_a_phase(room, seat, phase)
    elif (number := len(room.phases) + 1) <= len(room.war.schedule):
        yield summons(
            f"Phase {number} is ready to begin.",
            "Roll or choose its Location.",
            f"Start phase {number}",
            "phase-new",
        )


def _in_a_phase(room: Room, seat: Seat, phase: Phase) -> Iterator[PlayerTask]:
    games = [game for one in room.rounds for game in one["games"]]
    late = [game for game in games if not game.result]
    planned = room.war.schedule[phase.number - 1]["battles"]
    if late:
        yield PlayerTask(
            seat,
            f"{len(late)} of {len(games)} games have no result.",
            f"The first is {late[0]}. One that will not be played is called off at the desk.",
            "Enter a result",
            reverse("game-result", args=[late[0].pk]),
        )
    # A game left over from an earlier round does not hold up the next.
    fought = [one["round"] for one in room.rounds if one["round"] and one["games"]]
    if any(game.round_id is None or game.round_id == fought[0].pk for game in late):
        return
    if room.war.players_arrange or len(fought) >= planned:
        yield PlayerTask(
            seat,
            f"{phase} can end." if late else f"{phase} has no game outstanding.",
            "You see what ending it would do first.",
            "End the phase",
            reverse("phase-end", args=[phase.pk]),
        )
    else:
        yield PlayerTask(
            seat,
            f"Battle {len(fought) + 1} of {planned} in this phase is next.",
            "No allies meet, and no rematch that can be avoided.",
            "Pair the round",
            reverse("round-new", args=[phase.pk]),
            post=True,
        )

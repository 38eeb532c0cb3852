"""What a Dominatus campaign is waiting for, from its players and from its Warmaster."""

from collections.abc import Iterator, Sequence

from django.db.models import F, Q
from django.urls import reverse

from dominatus.engine.cards import deck
from dominatus.models import Draw, Game, Phase, Player, War
from dominatus.pages.room import Room
from dominatus.services import plans
from warledger.access import Role
from warledger.campaigns.prompts import PlayerTask
from warledger.models import Seat


def for_seats(seats: Sequence[Seat]) -> list[PlayerTask]:
    tasks = [*draws_of(seats), *_games_of(seats)]
    for seat in seats:
        tasks += _for_the_warmaster(seat) if seat.is_officer else _for_a_player(seat)
    return tasks


def draws_of(seats: Sequence[Seat]) -> list[PlayerTask]:
    by_id = {seat.pk: seat for seat in seats}
    tasks = []
    for draw in Draw.objects.filter(seat__in=seats, status="open", void=False):
        title = f"{draw}: make your choice."
        url = draw.get_absolute_url()
        tasks.append(PlayerTask(by_id[draw.seat_id], title, draw.earned_by, "Choose", url))
    return tasks


def _games_of(seats: Sequence[Seat]) -> Iterator[PlayerTask]:
    """The newest first, so that a game that was never reported does not hide tonight's."""
    by_id = {seat.pk: seat for seat in seats}
    to_play = Q(result=None, phase__ending=None, first__removed=False, second__removed=False)
    contested = Q(result__isnull=False, sheet__contested=True)
    games = Game.objects.filter(Q(first__in=seats) | Q(second__in=seats), void=False)
    games = games.filter(to_play | contested).select_related("first", "second").with_factions()
    for game in games.order_by(F("round__number").desc(nulls_first=True), "-position"):
        task = _late_taps if game.result else _game_to_play
        if game.first_id in by_id:
            yield task(game, by_id[game.first_id], opponent=game.second)
        if game.second_id in by_id:
            yield task(game, by_id[game.second_id], opponent=game.first)


def _late_taps(game: Game, seat: Seat, opponent: Seat) -> PlayerTask:
    title = f"Late score changes altered the winner of your game with {opponent}."
    note = f"Filed: {game.verdict}. That counts until the Warmaster decides."
    return PlayerTask(seat, title, note, "See the sheet", reverse("score-sheet", args=[game.pk]))


def _game_to_play(game: Game, seat: Seat, opponent: Seat) -> PlayerTask:
    faction = game.first_faction if opponent.pk == game.first_id else game.second_faction
    title = f"You play {opponent}"
    if faction:
        title += f" ({faction})"
    if game.table:
        title += f" at table {seat.campaign.event_day.table_label(game.table)}"
    title += "."
    note = "Set the mission, give out Upgrades, then keep score."
    if withdrawn := plans.plan_of(game, seat.pk).withdrawn:
        names = " and ".join(deck().upgrade[card].name for card in withdrawn)
        note = f"You no longer hold {names}. Declare your Upgrades again."
    return PlayerTask(seat, title, note, "Open the game", game.get_absolute_url())


def _for_a_player(seat: Seat) -> Iterator[PlayerTask]:
    player = Player.objects.filter(pk=seat.pk, void=False).first()
    if player is None or not (player.faction or player.alliance):
        title = "Which faction are you playing?"
        note = "The Warmaster forms the Alliances from them."
        yield PlayerTask(
            seat, title, note, "Enter your faction", reverse("stash-edit", args=[seat.pk])
        )
    elif _chooses_location(seat, player):
        title = "Your Alliance chooses the next Location."
        note = "Agree on it, and one of you enters it."
        url = reverse("location-choice", args=[seat.campaign_id])
        yield PlayerTask(seat, title, note, "Choose", url)


def _chooses_location(seat: Seat, player: Player) -> bool:
    war = War.of(seat.campaign)
    if not war.chooser or war.chooser != player.alliance or war.next_location:
        return False
    phase = seat.campaign.phases.filter(void=False).last()
    return phase is not None and phase.rewards(seat.pk)


def _for_the_warmaster(seat: Seat) -> Iterator[PlayerTask]:
    room = Room(Role(seat.campaign, seat))
    phase = room.phase
    next_number = len(room.phases) + 1
    alliances_with_players = [alliance for alliance in room.alliances if alliance.players]
    if len(alliances_with_players) < 2:
        title = "The players need Alliances."
        note = "Add them on the Players page first."
        url = reverse("alliances", args=[seat.campaign_id])
        yield PlayerTask(seat, title, note, "Form Alliances", url)
    elif phase and phase.hidden:
        title = f"{phase} has Outcomes to read out."
        note = "Players see each once you reveal it."
        yield PlayerTask(seat, title, note, "Read them out", phase.get_absolute_url())
    elif phase and not phase.ending:
        yield from _in_a_phase(room, seat, phase)
    elif next_number <= len(room.war.schedule):
        title = f"Phase {next_number} is ready to begin."
        note = "Roll or choose its Location."
        url = reverse("phase-new", args=[seat.campaign_id])
        yield PlayerTask(seat, title, note, f"Start phase {next_number}", url)


def _in_a_phase(room: Room, seat: Seat, phase: Phase) -> Iterator[PlayerTask]:
    scheduled = room.war.schedule[phase.number - 1]["battles"]
    games = [game for listed in room.rounds for game in listed.games]
    unreported = [game for game in games if not game.result]
    if unreported:
        first = unreported[0]
        title = f"Games with no result: {len(unreported)} of {len(games)}."
        note = f"The first is {first}. If one will not be played, call it off at the desk."
        url = reverse("game-result", args=[first.pk])
        yield PlayerTask(seat, title, note, "Enter a result", url)

    # A game that is left over from an earlier round does not hold up the next one.
    rounds = [listed.round for listed in room.rounds if listed.round and listed.games]
    latest_round = rounds[0].pk if rounds else None
    if any(game.round_id in (None, latest_round) for game in unreported):
        return

    if room.war.players_arrange or len(rounds) >= scheduled:
        title = f"{phase} can end." if unreported else f"{phase} has no game outstanding."
        note = "You see a preview before it ends."
        yield PlayerTask(seat, title, note, "End the phase", reverse("phase-end", args=[phase.pk]))
    else:
        title = f"Battle {len(rounds) + 1} of {scheduled} in this phase is next."
        note = "Allies are never paired, and rematches are avoided."
        url = reverse("round-new", args=[phase.pk])
        yield PlayerTask(seat, title, note, "Pair the round", url, post=True)

"""What a Dominatus campaign is waiting for, from its players and from its Warmaster."""

from collections.abc import Iterator, Sequence

from django.db.models import Q
from django.urls import reverse

from dominatus.models import Draw, Game, Phase, Player, War
from dominatus.services.room import Room
from warledger.campaigns.access import Role
from warledger.campaigns.games import Matter, Step, Summons
from warledger.campaigns.models import Campaign, Seat


def draws_of(seats: Sequence[Seat]) -> list[Summons]:
    by_id = {seat.pk: seat for seat in seats}
    return [
        Summons(
            by_id[draw.seat_id],
            f"{draw}: yours to choose.",
            draw.why,
            "Choose",
            draw.get_absolute_url(),
        )
        for draw in Draw.objects.filter(seat__in=seats, status="open", void=False)
    ]


def waiting_on(seats: Sequence[Seat]) -> list[Summons]:
    by_id, found = {seat.pk: seat for seat in seats}, draws_of(seats)
    unplayed = Game.objects.filter(
        Q(first__in=seats) | Q(second__in=seats), result=None, void=False, phase__ending=None
    )
    for game in unplayed.select_related("first", "second"):
        own, other = (
            (game.first, game.second) if game.first_id in by_id else (game.second, game.first)
        )
        title = f"You play {other}{f' at table {game.table}' if game.table else ''}."
        note = "The mission, then Upgrades, then the score sheet."
        found.append(Summons(by_id[own.pk], title, note, "Open the game", game.get_absolute_url()))
    for seat in seats:
        found += _warmaster(Room(Role(seat.campaign, seat))) if seat.is_officer else _player(seat)
    return found


def _player(seat: Seat) -> Iterator[Summons]:
    player, war = Player.objects.filter(pk=seat.pk, void=False).first(), War.of(seat.campaign)
    if player is None or not (player.faction or player.alliance):
        url, note = (
            reverse("stash-edit", args=[seat.pk]),
            "The Warmaster forms the Alliances from them.",
        )
        yield Summons(seat, "Which faction are you playing?", note, "Name it", url)
    elif war.chooser and war.chooser == player.alliance and not war.next_location:
        url = reverse("location-choice", args=[seat.campaign_id])
        yield Summons(
            seat,
            "Your Alliance chooses the next Location.",
            "Agree on it, and one of you enters it.",
            "Choose",
            url,
        )


def _warmaster(room: Room) -> Iterator[Summons]:
    seat, phase = room.role.require_seat(), room.phase

    def summons(
        title: str, note: str, action: str, name: str, pk: object = seat.campaign_id
    ) -> Summons:
        return Summons(seat, title, note, action, reverse(name, args=[pk]))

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
        yield _in_a_phase(room, seat, phase)
    elif (number := len(room.phases) + 1) <= len(room.war.schedule):
        yield summons(
            f"Phase {number} is ready to begin.",
            "Roll or choose its Location.",
            f"Start phase {number}",
            "phase-new",
        )


def _in_a_phase(room: Room, seat: Seat, phase: Phase) -> Summons:
    games = [game for one in room.rounds for game in one["games"]]
    rounds, planned = (
        [one["round"] for one in room.rounds if one["round"]],
        room.war.schedule[phase.number - 1]["battles"],
    )
    if late := [game for game in games if not game.result]:
        title = f"{len(late)} of {len(games)} games have no result."
        return Summons(
            seat,
            title,
            f"The first is {late[0]}.",
            "Enter a result",
            reverse("game-result", args=[late[0].pk]),
        )
    if room.war.players_arrange or len(rounds) >= planned:
        note = "You see what ending it would do first."
        return Summons(
            seat,
            f"{phase} has no game outstanding.",
            note,
            "End the phase",
            reverse("phase-end", args=[phase.pk]),
        )
    title, url = (
        f"Battle {len(rounds) + 1} of {planned} in this phase is next.",
        reverse("round-new", args=[phase.pk]),
    )
    return Summons(
        seat,
        title,
        "No allies meet, and no rematch that can be avoided.",
        "Pair the round",
        url,
        post=True,
    )


def desk(campaign: Campaign) -> list[Matter]:
    games = Game.objects.filter(phase__campaign=campaign, result=None, void=False).select_related(
        "first", "second", "phase"
    )
    draws = campaign.draws.filter(status="open", void=False).select_related("seat")
    enlisted = campaign.players.filter(void=False).exclude(alliance="").values("pk")
    unplaced = campaign.seats.filter(removed=False, is_officer=False).exclude(pk__in=enlisted)
    return [
        *(
            Matter(
                "Games with no result",
                str(game),
                str(game.phase),
                [Step("Enter it", reverse("game-result", args=[game.pk]))],
            )
            for game in games
        ),
        *(
            Matter(
                "Choices not made",
                f"{draw.seat}: {draw}",
                draw.why,
                [Step("Choose for them", draw.get_absolute_url())],
            )
            for draw in draws
        ),
        *(
            Matter(
                "Players with no Alliance",
                seat.name,
                "",
                [Step("Place them", reverse("alliances", args=[campaign.pk]))],
            )
            for seat in unplaced
        ),
    ]

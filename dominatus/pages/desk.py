"""What Dominatus adds to the Warmaster's desk."""

from collections.abc import Iterator
from uuid import UUID

from django.urls import reverse

from dominatus.models import Game
from warledger.campaigns.prompts import Button, DeskItem, Priority
from warledger.models import Campaign


def items(campaign: Campaign) -> list[DeskItem]:
    return [*_games(campaign), *_draws(campaign), *_without_an_alliance(campaign)]


def contested_games(campaign: Campaign) -> frozenset[UUID]:
    """Those whose score sheet gives another winner than the result that was filed."""
    games = Game.objects.filter(phase__campaign=campaign, sheet__contested=True)
    return frozenset(games.values_list("pk", flat=True))


def _games(campaign: Campaign) -> Iterator[DeskItem]:
    games = Game.objects.filter(phase__campaign=campaign, result=None, void=False)
    sitting_out = set(campaign.players.filter(sitting_out=True).values_list("pk", flat=True))
    for game in games.select_related("first", "second", "phase"):
        notes = [str(game.phase)]
        for seat in (game.first, game.second):
            if seat.removed:
                notes.append(f"{seat} has left")
            elif seat.pk in sitting_out:
                notes.append(f"{seat} is sitting out")
        buttons = [Button("Enter it", reverse("game-result", args=[game.pk]))]
        if game.round_id:
            buttons.append(Button("Swap players", reverse("round-swap", args=[game.round_id])))
        buttons.append(Button("Call it off", reverse("game-call-off", args=[game.pk])))
        yield DeskItem("Games with no result", str(game), " · ".join(notes), buttons)


def _draws(campaign: Campaign) -> Iterator[DeskItem]:
    """Each player's open draw, with a count of those that wait behind it."""
    owed = dict(campaign.players.values_list("pk", "owed"))
    draws = campaign.draws.filter(status="open", void=False, seat__removed=False)
    for draw in draws.select_related("seat"):
        title = f"{draw.seat}: {draw}"
        behind = len(owed[draw.seat_id]) - 1
        if behind:
            title += f", and {behind} more"
        buttons = [Button("Choose for them", draw.get_absolute_url())]
        yield DeskItem("Choices not made", title, draw.earned_by, buttons, seat_id=draw.seat_id)


def _without_an_alliance(campaign: Campaign) -> Iterator[DeskItem]:
    enlisted = campaign.players.filter(void=False).exclude(alliance="").values("pk")
    for seat in campaign.seats.filter(removed=False, is_officer=False).exclude(pk__in=enlisted):
        buttons = [Button("Choose their Alliance", reverse("alliances", args=[campaign.pk]))]
        yield DeskItem("Players with no Alliance", seat.name, "", buttons, Priority.SET_UP, seat.pk)

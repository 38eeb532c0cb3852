"""A Dominatus game can have pictures, which its two players may add."""

from collections.abc import Collection
from uuid import UUID

from dominatus.models import Game
from warledger.ledger.games import PictureSubject
from warledger.models import Campaign, Picture


def with_ids(campaign: Campaign, ids: Collection[UUID]) -> list[PictureSubject]:
    games = Game.objects.filter(phase__campaign=campaign, pk__in=ids, void=False)
    return [
        PictureSubject(
            Picture.Kind.BATTLE, game.pk, str(game), game.get_absolute_url(), game.seat_ids
        )
        for game in games.select_related("first", "second")
    ]

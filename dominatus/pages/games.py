"""A game's own page."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse

from dominatus.models import ScoreSheet, numbers_of
from dominatus.pages import lookups, maps, tasks
from dominatus.services import games, plans, sides
from warledger.web.rendering import page


@login_not_required
@lookups.unless_called_off
def game(request: HttpRequest, pk: UUID) -> HttpResponse:
    game, role = lookups.get_game(request, pk, factions=True)
    setup = plans.setup_of(game)
    own_draws = []
    if role.seat and role.may_write and games.plays_in(role, game):
        own_draws = tasks.draws_of([role.seat])
    return page(
        request,
        "dominatus/game.html",
        role,
        setup=setup,
        missions_known=None not in setup.missions,
        map=maps.map_of(setup),
        credit=True,
        game=game,
        sides=[(side, sides.may_declare(role, game, side)) for side in sides.seen_by(role, game)],
        obstacle=games.obstacle(role, game),
        contested=ScoreSheet.objects.filter(pk=pk, contested=True).exists(),
        takes_part=games.may_change(role, game),
        numbers=numbers_of(role.campaign),
        waiting=own_draws,
    )

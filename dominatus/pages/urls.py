from django.urls import path

from dominatus.pages import draws, games, library, phases, players, room, rounds

urlpatterns = [
    path("dominatus/cards/", library.library, name="library"),
    path("campaigns/<uuid:pk>/cards/", library.of_campaign, name="campaign-library"),
    path("campaigns/<uuid:pk>/set-up/", players.set_up, name="set-up"),
    path("campaigns/<uuid:pk>/alliances/", players.alliances, name="alliances"),
    path("campaigns/<uuid:pk>/stash/", players.mine, name="my-stash"),
    path("campaigns/<uuid:pk>/screen/", room.screen, name="screen"),
    path("campaigns/<uuid:pk>/war/", room.chronicle, name="war-chronicle"),
    path("campaigns/<uuid:pk>/phases/new/", phases.begin, name="phase-new"),
    path("campaigns/<uuid:pk>/next-location/", phases.choose_location, name="location-choice"),
    path("players/<uuid:pk>/", players.stash, name="stash"),
    path("players/<uuid:pk>/edit/", players.edit, name="stash-edit"),
    path("players/<uuid:pk>/hand/", players.hand, name="stash-hand"),
    path("players/<uuid:pk>/list/", players.army_list, name="stash-list"),
    path("phases/<uuid:pk>/", room.phase, name="phase"),
    path("phases/<uuid:pk>/end/", phases.end, name="phase-end"),
    path("phases/<uuid:pk>/reveal/", phases.reveal, name="phase-reveal"),
    path("phases/<uuid:pk>/rounds/new/", rounds.pair, name="round-new"),
    path("phases/<uuid:pk>/games/new/", rounds.arrange, name="game-new"),
    path("rounds/<uuid:pk>/swap/", rounds.swap, name="round-swap"),
    path("games/<uuid:pk>/", games.game, name="game"),
    path("games/<uuid:pk>/dispositions/", games.dispositions, name="game-dispositions"),
    path("games/<uuid:pk>/upgrades/<uuid:seat>/", games.upgrades, name="game-upgrades"),
    path("games/<uuid:pk>/result/", games.result, name="game-result"),
    path("draws/<uuid:pk>/", draws.draw, name="draw"),
]

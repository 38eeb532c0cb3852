from rest_framework.routers import SimpleRouter

from dominatus.api import campaigns, draws, games, missions, phases, pictures, players, sheets

router = SimpleRouter(use_regex_path=False)
router.register("campaigns", campaigns.DominatusViewSet, "dominatus")
router.register("draws", draws.DrawViewSet, "draw")
router.register("games", games.GameViewSet, "game")
router.register("games", pictures.GamePicturesViewSet, "game-pictures")
router.register("missions", missions.MissionViewSet, "mission")
router.register("one-off-games", sheets.OneOffViewSet, "one-off")
router.register("phases", phases.PhaseViewSet, "phase")
router.register("players", players.PlayerViewSet, "player")
router.register("rounds", phases.RoundViewSet, "round")

urlpatterns = router.urls

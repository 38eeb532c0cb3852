from django.urls import path
from rest_framework.parsers import MultiPartParser
from rest_framework.routers import SimpleRouter

from crusade.api import (
    battles,
    campaigns,
    cards,
    datasheets,
    fixtures,
    forces,
    hand_changes,
    maps,
    packs,
    pictures,
    shared_links,
    sides,
    steps,
    territories,
    war,
)

router = SimpleRouter(use_regex_path=False)
router.register("battles", battles.BattleViewSet, "battle")
router.register("battles", pictures.BattlePicturesViewSet, "battle-pictures")
router.register("campaigns", campaigns.CrusadeViewSet, "crusade")
router.register("campaigns", fixtures.ScheduleViewSet, "schedule")
router.register("campaigns", territories.CampaignTerritoriesViewSet, "campaign-territories")
router.register("campaigns", war.WarViewSet, "war")
router.register("campaigns", maps.MapViewSet, "map")
router.register("cards", cards.CardViewSet, "card")
router.register("cards", pictures.CardPicturesViewSet, "card-pictures")
router.register("cards", hand_changes.CardByHandViewSet, "card-by-hand")
router.register("challenges", fixtures.ChallengeViewSet, "challenge")
router.register("datasheets", datasheets.DatasheetViewSet, "datasheet")
router.register("fixtures", fixtures.FixtureViewSet, "fixture")
router.register("forces", forces.ForceViewSet, "force")
router.register("forces", pictures.ForcePicturesViewSet, "force-pictures")
router.register("forces", hand_changes.ForceByHandViewSet, "force-by-hand")
router.register("forces", shared_links.SharedLinkViewSet, "shared-link")
router.register("packs", packs.PackViewSet, "pack")
router.register("seats", fixtures.SeatScheduleViewSet, "seat-schedule")
router.register("shared-forces", shared_links.SharedForceViewSet, "shared-force")
router.register("sides", sides.SideViewSet, "side")
router.register("steps", steps.StepViewSet, "step")
router.register("territories", territories.TerritoryViewSet, "territory")

urlpatterns = [
    *router.urls,
    path(
        "campaigns/<uuid:pk>/map/pictures/",
        pictures.MapPicturesViewSet.as_view(
            {"post": "pictures"}, detail=True, parser_classes=[MultiPartParser]
        ),
        name="map-pictures",
    ),
    # A router has no route for a POST to one resource.
    path(
        "steps/<uuid:pk>/",
        steps.StepViewSet.as_view({"post": "answer"}, detail=True),
        name="step-answer",
    ),
]

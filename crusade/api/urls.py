from django.urls import path
from rest_framework.routers import SimpleRouter

from crusade.api import (
    battles,
    campaigns,
    cards,
    datasheets,
    forces,
    hand_changes,
    packs,
    sides,
    steps,
)

router = SimpleRouter(use_regex_path=False)
router.register("battles", battles.BattleViewSet, "battle")
router.register("campaigns", campaigns.CrusadeViewSet, "crusade")
router.register("cards", cards.CardViewSet, "card")
router.register("cards", hand_changes.CardByHandViewSet, "card-by-hand")
router.register("datasheets", datasheets.DatasheetViewSet, "datasheet")
router.register("forces", forces.ForceViewSet, "force")
router.register("forces", hand_changes.ForceByHandViewSet, "force-by-hand")
router.register("packs", packs.PackViewSet, "pack")
router.register("sides", sides.SideViewSet, "side")
router.register("steps", steps.StepViewSet, "step")

urlpatterns = [
    *router.urls,
    # A router has no route for a POST to one resource.
    path(
        "steps/<uuid:pk>/",
        steps.StepViewSet.as_view({"post": "answer"}, detail=True),
        name="step-answer",
    ),
]

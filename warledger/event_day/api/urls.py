from rest_framework.routers import SimpleRouter

from warledger.event_day.api import day, prizes

router = SimpleRouter(use_regex_path=False)
router.register("campaigns", day.EventDayViewSet, "event-day")
router.register("campaigns", prizes.SuggestedPrizeViewSet, "suggested-prize")
router.register("prizes", prizes.PrizeViewSet, "prize")
router.register("seats", day.CheckInViewSet, "check-in")

urlpatterns = router.urls

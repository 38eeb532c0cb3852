from rest_framework.routers import SimpleRouter

from warledger.campaigns.api import accounts, campaigns, seats

router = SimpleRouter(use_regex_path=False)
router.register("accounts", accounts.AccountViewSet, "account")
router.register("campaigns", campaigns.CampaignViewSet, "campaign")
router.register("seats", seats.SeatViewSet, "seat")
router.register("tokens", accounts.TokenViewSet, "token")
router.register("waiting", accounts.WaitingViewSet, "waiting")

urlpatterns = router.urls

from rest_framework.routers import SimpleRouter

from warledger.campaigns.api import (
    accounts,
    archives,
    campaigns,
    claims,
    corrections,
    notices,
    seats,
)

router = SimpleRouter(use_regex_path=False)
router.register("accounts", accounts.AccountViewSet, "account")
router.register("archives", archives.ArchiveViewSet, "archive")
router.register("campaigns", campaigns.CampaignViewSet, "campaign")
router.register("claims", claims.ClaimViewSet, "claim")
router.register("correction-requests", corrections.RequestViewSet, "correction-request")
router.register("notices", notices.NoticeViewSet, "notice")
router.register("seats", seats.SeatViewSet, "seat")
router.register("tokens", accounts.TokenViewSet, "token")
router.register("waiting", accounts.WaitingViewSet, "waiting")

urlpatterns = router.urls

from rest_framework.routers import SimpleRouter

from warledger.people.api import accounts, claims, notices, seats

router = SimpleRouter(use_regex_path=False)
router.register("accounts", accounts.AccountViewSet, "account")
router.register("claims", claims.ClaimViewSet, "claim")
router.register("notices", notices.NoticeViewSet, "notice")
router.register("seats", seats.SeatViewSet, "seat")
router.register("tokens", accounts.TokenViewSet, "token")

urlpatterns = router.urls

from rest_framework.routers import SimpleRouter

from warledger.campaigns.api import archives, campaigns, corrections, tasks

router = SimpleRouter(use_regex_path=False)
router.register("archives", archives.ArchiveViewSet, "archive")
router.register("campaigns", campaigns.CampaignViewSet, "campaign")
router.register("correction-requests", corrections.RequestViewSet, "correction-request")
router.register("waiting", tasks.WaitingViewSet, "waiting")

urlpatterns = router.urls

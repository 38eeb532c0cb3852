from rest_framework.routers import SimpleRouter

from warledger.campaigns.api import archives, campaigns, correction_requests, samples, tasks

router = SimpleRouter(use_regex_path=False)
router.register("archives", archives.ArchiveViewSet, "archive")
router.register("campaigns", campaigns.CampaignViewSet, "campaign")
router.register(
    "correction-requests", correction_requests.CorrectionRequestViewSet, "correction-request"
)
router.register("samples", samples.SampleViewSet, "sample")
router.register("waiting", tasks.PlayerTaskViewSet, "waiting")

urlpatterns = router.urls

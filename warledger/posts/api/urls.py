from rest_framework.routers import SimpleRouter

from warledger.posts.api import webhooks

router = SimpleRouter(use_regex_path=False)
router.register("campaigns", webhooks.CampaignWebhooksViewSet, "campaign-webhooks")
router.register("webhooks", webhooks.WebhookViewSet, "webhook")

urlpatterns = router.urls

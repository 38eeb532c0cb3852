from rest_framework.routers import SimpleRouter

from warledger.pictures.api import views

router = SimpleRouter(use_regex_path=False)
router.register("campaigns", views.CampaignPicturesViewSet, "campaign-pictures")
router.register("pictures", views.PictureViewSet, "picture")

urlpatterns = router.urls

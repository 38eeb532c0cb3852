from rest_framework.routers import SimpleRouter

from warledger.hosting.api import host

router = SimpleRouter(use_regex_path=False)
router.register("host", host.HostViewSet, "host")

urlpatterns = router.urls

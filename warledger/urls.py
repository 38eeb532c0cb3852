from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from warledger.ledger.games import GAMES

apps = [
    "warledger.people",
    "warledger.campaigns",
    "warledger.pictures",
    "warledger.posts",
    "warledger.event_day",
    "warledger.hosting",
    *GAMES,
    "vehicles",
]

api: list[URLPattern | URLResolver] = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="api:schema"), name="docs"),
    *(path("", include(f"{app}.api.urls")) for app in apps),
]

urlpatterns = [
    # First, because Django tries each pattern in turn, and every phone at a table polls these.
    *(path("", include(f"{game}.pages.tap_urls")) for game in GAMES),
    path("api/v1/", include((api, "api"))),
    *(path("", include(f"{app}.pages.urls")) for app in apps),
]

handler400 = "warledger.web.errors.bad_request"
handler404 = "warledger.web.errors.not_found"
handler500 = "warledger.web.errors.server_error"

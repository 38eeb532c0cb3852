from django.urls import path

from dominatus.pages import score_sheets

urlpatterns = [
    path("games/<uuid:pk>/sheet/taps/", score_sheets.game_taps, name="score-taps"),
    path("missions/play/<uuid:token>/taps/", score_sheets.one_off_taps, name="one-off-taps"),
]

from django.urls import path

from crusade.pages import score_sheets, table

urlpatterns = [
    path("battles/<uuid:pk>/sheet/taps/", score_sheets.battle_taps, name="battle-score-taps"),
    path("sides/<uuid:pk>/table/taps/", table.table_taps, name="table-taps"),
]

from django.urls import path

from crusade.pages import battle_territories, territories

urlpatterns = [
    path("battles/<uuid:pk>/territory/", battle_territories.change, name="battle-territory"),
    path("campaigns/<uuid:pk>/map/settings/", territories.change_settings, name="map-settings"),
    path("campaigns/<uuid:pk>/territories/new/", territories.new, name="territory-new"),
    path("campaigns/<uuid:pk>/territories/list/", territories.new_from_list, name="territory-list"),
    path("territories/<uuid:pk>/", territories.territory, name="territory"),
    path("territories/<uuid:pk>/edit/", territories.edit, name="territory-edit"),
    path("territories/<uuid:pk>/remove/", territories.remove, name="territory-remove"),
]

from django.urls import path

from vehicles.pages import aids, play, rosters

urlpatterns = [
    path("vehicles/", aids.index, name="vehicles"),
    path("vehicles/odds/", aids.odds, name="vehicle-odds"),
    path("vehicles/resolve/<slug:resolver>/", aids.resolver, name="vehicle-resolver"),
    path("vehicle-rosters/", rosters.index, name="vehicle-rosters"),
    path("vehicle-rosters/<uuid:pk>/", rosters.detail, name="vehicle-roster"),
    path("vehicle-rosters/<uuid:pk>/edit/", rosters.edit, name="vehicle-roster-edit"),
    path("vehicle-rosters/<uuid:pk>/print/", rosters.on_paper, name="vehicle-roster-print"),
    path("vehicle-rosters/<uuid:pk>/reset/", rosters.reset, name="vehicle-roster-reset"),
    path("vehicle-rosters/<uuid:pk>/delete/", rosters.delete, name="vehicle-roster-delete"),
    path("roster-vehicles/<uuid:pk>/", play.vehicle, name="roster-vehicle"),
    path("roster-vehicles/<uuid:pk>/edit/", rosters.refit, name="roster-vehicle-edit"),
    path("roster-vehicles/<uuid:pk>/delete/", rosters.remove, name="roster-vehicle-delete"),
    path("roster-vehicles/<uuid:pk>/fire/<int:weapon>/", play.fire, name="roster-vehicle-fire"),
]

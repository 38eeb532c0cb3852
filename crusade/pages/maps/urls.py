from django.urls import path

from crusade.pages.maps import views

urlpatterns = [
    path("campaigns/<uuid:pk>/map/", views.territory_map, name="map"),
    path("campaigns/<uuid:pk>/map/generate/", views.generate, name="map-generate"),
]

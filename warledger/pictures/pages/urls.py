from django.urls import path

from warledger.pictures.pages import albums, files

urlpatterns = [
    path("campaigns/<uuid:pk>/pictures/", albums.gallery, name="gallery"),
    path("campaigns/<uuid:pk>/pictures/<slug:of>/<uuid:subject>/", albums.add, name="picture-add"),
    # No extension, because a CDN may keep any `.jpg` whatever its headers say.
    path("pictures/<uuid:pk>/", files.serve, name="picture"),
    path("pictures/<uuid:pk>/small/", files.serve, {"small": True}, name="picture-small"),
    path("pictures/<uuid:pk>/view/", albums.show, name="picture-page"),
    path("pictures/<uuid:pk>/caption/", albums.set_caption, name="picture-caption"),
    path("pictures/<uuid:pk>/remove/", albums.remove, name="picture-remove"),
]

from django.urls import path

from warledger.posts.pages import webhooks

urlpatterns = [
    path("campaigns/<uuid:pk>/webhooks/", webhooks.index, name="webhooks"),
    path("webhooks/<uuid:pk>/", webhooks.edit, name="webhook"),
    path("webhooks/<uuid:pk>/test/", webhooks.send_test, name="webhook-test"),
    path("webhooks/<uuid:pk>/secret/", webhooks.renew_secret, name="webhook-secret"),
    path("webhooks/<uuid:pk>/delete/", webhooks.delete, name="webhook-delete"),
]

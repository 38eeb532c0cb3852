from django.urls import path

from warledger.hosting.pages import health, host

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("host/", host.show, name="host"),
    path("host/back-up/", host.back_up, name="host-back-up"),
    path("host/backup/", host.download, name="host-backup"),
]

from django.urls import path

from warledger.campaigns.pages import archives, campaigns, corrections, desk, home, log
from warledger.web import offline

urlpatterns = [
    path("", home.home, name="home"),
    path("samples/", home.load_samples, name="samples-load"),
    path("manifest.webmanifest", home.manifest, name="manifest"),
    path("offline-worker.js", offline.worker, name="offline-worker"),
    path("archives/", archives.restore, name="archive-restore"),
    path("campaigns/<uuid:pk>/archive/", archives.save, name="archive"),
    path("campaigns/<uuid:pk>/archive/zip/", archives.save_zip, name="archive-zip"),
    path("campaigns/new/", campaigns.new, name="campaign-new"),
    path("campaigns/<uuid:pk>/", campaigns.overview, name="campaign"),
    path("campaigns/<uuid:pk>/war/", campaigns.war, name="war"),
    path("campaigns/<uuid:pk>/log/", log.log, name="log"),
    path("campaigns/<uuid:pk>/undo/<int:action>/", corrections.undo, name="undo"),
    path("campaigns/<uuid:pk>/records/<uuid:fact>/", corrections.record, name="record"),
    path("campaigns/<uuid:pk>/records/<uuid:fact>/void/", corrections.void, name="record-void"),
    path(
        "campaigns/<uuid:pk>/records/<uuid:fact>/restore/<int:action>/",
        corrections.restore,
        name="record-restore",
    ),
    path(
        "campaigns/<uuid:pk>/records/<uuid:fact>/keep/<slug:rule>/",
        corrections.keep,
        name="record-keep",
    ),
    path(
        "campaigns/<uuid:pk>/records/<uuid:fact>/again/<slug:rule>/",
        corrections.choose_again,
        name="record-again",
    ),
    path("campaigns/<uuid:pk>/records/<uuid:fact>/ask/", corrections.ask, name="record-ask"),
    path("correction-requests/<uuid:pk>/close/", corrections.close_request, name="request-close"),
    path("campaigns/<uuid:pk>/desk/", desk.show, name="desk"),
    path("campaigns/<uuid:pk>/desk/count/", desk.count, name="desk-count"),
    path("campaigns/<uuid:pk>/freeze/", campaigns.freeze, name="campaign-freeze"),
    path("campaigns/<uuid:pk>/reopen/", campaigns.reopen, name="campaign-reopen"),
    path("campaigns/<uuid:pk>/next-season/", campaigns.next_season, name="next-season"),
    path("campaigns/<uuid:pk>/notices/<uuid:notice>/read/", home.read_notice, name="notice-read"),
    path("campaigns/<uuid:pk>/settings/", campaigns.settings, name="campaign-settings"),
    path("campaigns/<uuid:pk>/delete/", campaigns.delete, name="campaign-delete"),
]

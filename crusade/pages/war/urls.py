from django.urls import path

from crusade.pages.war import adjustments, decisions, declarations, endings, phases

# The war page itself is every game's, so warledger/campaigns routes it.
WAR = "campaigns/<uuid:pk>/war/"
PHASE = f"{WAR}phases/<int:number>/"

urlpatterns = [
    path(f"{WAR}rules/", phases.rules, name="war-rules"),
    path(f"{WAR}begin/", declarations.begin, name="war-begin"),
    path(f"{WAR}adjust/", adjustments.adjust, name="war-adjust"),
    path(f"{WAR}decisions/", decisions.make, name="war-decisions"),
    path(f"{WAR}decisions/<uuid:decision>/", decisions.change, name="war-decision"),
    path(PHASE, phases.show, name="war-phase"),
    path(f"{PHASE}reveal/", endings.reveal, name="war-reveal"),
    path(f"{PHASE}end/", endings.end, name="war-phase-end"),
]

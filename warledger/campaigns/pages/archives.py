from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from warledger.campaigns.access import Actor
from warledger.campaigns.pages.rendering import download, enter
from warledger.campaigns.pages.submitting import ActionForm, Done, posted, submit
from warledger.campaigns.services import archives


class ArchiveForm(ActionForm):
    file = forms.FileField(label="Campaign archive", widget=forms.FileInput({"accept": ".json"}))


def save(request: HttpRequest, pk: UUID) -> HttpResponse:
    campaign = enter(request, pk).campaign
    archive = archives.write(actor=Actor.of(request), campaign=campaign)
    return download(
        JsonResponse(archive, json_dumps_params={"ensure_ascii": False}), campaign.name, "json"
    )


def restore(request: HttpRequest) -> HttpResponse:
    actor, form = Actor.of(request), ArchiveForm(posted(request), request.FILES or None)
    actor.require_campaign_creator()

    def act() -> Done:
        data = archives.parse(form.cleaned_data["file"].read(archives.MAX_BYTES + 1))
        return Done(
            archives.read(actor=actor, data=data).get_absolute_url(),
            "Restored. The other players need new links.",
        )

    lead = "It becomes a new, private campaign, with you in its officer’s seat."
    words = {"title": "Restore a campaign", "lead": lead, "submit": "Restore"}
    return submit(request, form, act) or render(request, "forms/page.html", {"form": form, **words})

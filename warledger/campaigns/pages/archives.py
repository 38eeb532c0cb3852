from uuid import UUID

from django import forms
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render

from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger import archives
from warledger.pictures import zips
from warledger.pictures.zips.responses import zip_response
from warledger.web.forms import ActionForm
from warledger.web.rendering import download, enter
from warledger.web.submission import Done, posted, submit


class ArchiveForm(ActionForm):
    file = forms.FileField(
        label="Campaign archive",
        widget=forms.FileInput({"accept": ".json,.zip"}),
        help_text="The JSON file, or the zip that has its pictures too.",
    )


def save(request: HttpRequest, pk: UUID) -> HttpResponse:
    campaign = enter(request, pk).campaign
    archive = archives.save(actor=Actor.of(request), campaign=campaign, ensure_ascii=False)
    return download(HttpResponse(archive, content_type="application/json"), campaign.name, "json")


def save_zip(request: HttpRequest, pk: UUID) -> FileResponse:
    return zip_response(Actor.of(request), enter(request, pk).campaign)


def restore(request: HttpRequest) -> HttpResponse:
    Actor.of(request).require_campaign_creator()
    form = ArchiveForm(posted(request), request.FILES or None)
    if form.is_valid() and (response := _restore(request, form)):
        return response
    lead = "It becomes a new, private campaign, with you in its officer’s seat."
    words = {"title": "Restore a campaign", "lead": lead, "submit": "Restore"}
    return render(request, "forms/page.html", {"form": form, **words})


def _restore(request: HttpRequest, form: ArchiveForm) -> HttpResponse | None:
    """Only the handing over is in the transaction of the form's request key."""
    actor = Actor.of(request)

    def act() -> Done:
        archives.hand_over(actor=actor, campaign=campaign)
        return Done(
            campaign.get_absolute_url(),
            "Campaign restored. Send the other players their new links.",
        )

    try:
        with zips.restoring(actor=actor, file=form.cleaned_data["file"]) as campaign:
            return submit(request, form, act)
    except Refused as refusal:
        form.refuse(refusal, None)
        return None

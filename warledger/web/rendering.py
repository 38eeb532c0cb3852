from typing import Any
from uuid import UUID

from django.forms.renderers import TemplatesSetting
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header

from warledger.access import Actor, Role
from warledger.core.names import slugify


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


def enter(request: HttpRequest, campaign_id: UUID, system: str = "") -> Role:
    """The reader's role in a campaign. A 404 if they may not see it, or it is another game's."""
    role = Actor.of(request).enter(campaign_id)
    if system not in ("", role.campaign.system):
        raise Http404
    return role


def page(request: HttpRequest, template: str, role: Role, **context: Any) -> HttpResponse:
    """A page inside a campaign, under its name and tabs."""
    with timezone.override(role.campaign.zone):
        return render(request, template, {"role": role, "campaign": role.campaign, **context})


def download(response: HttpResponse, name: str, extension: str) -> HttpResponse:
    filename = f"{slugify(name) or 'warledger'}.{extension}"
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    return response

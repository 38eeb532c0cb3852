from typing import Any

from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from warledger.campaigns.access import Role


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


def page(request: HttpRequest, template: str, role: Role, **context: Any) -> HttpResponse:
    """A page inside a campaign, under its name and tabs."""
    return render(request, template, {"role": role, "campaign": role.campaign, **context})

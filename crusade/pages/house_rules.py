from collections.abc import Callable
from itertools import groupby
from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse

from crusade.engine.house_rules import KINDS, Pack
from crusade.engine.rules import from_copy
from crusade.engine.settings import settings
from crusade.models import pack_of
from crusade.pages import opening
from crusade.services import house_rules
from warledger.campaigns.access import Actor, Role
from warledger.campaigns.pages import value_fields
from warledger.campaigns.pages.rendering import download as as_download
from warledger.campaigns.pages.rendering import page
from warledger.campaigns.pages.submitting import ActionForm, Done, decide, posted
from warledger.campaigns.templatetags.site import plainly
from warledger.naming import by_slug

REPLACEABLE = ("trait_tables", "relics", "scars", "agendas", "blessings")


class ChangeForm(ActionForm):
    from_the_start = forms.BooleanField(
        required=False,
        label="Apply from the start of the campaign",
        help_text=(
            "Everything is worked out again under all of today’s house rules, "
            "after a preview. Otherwise the change applies from now on."
        ),
    )

    def __init__(self, request: HttpRequest, role: Role) -> None:
        unplayed = not role.campaign.battles.filter(recorded=True).exists()
        super().__init__(
            posted(request), request.FILES or None, initial={"from_the_start": unplayed}
        )
        self.previews = "from_the_start" in request.POST and not unplayed


def _change(
    request: HttpRequest,
    role: Role,
    form: ChangeForm,
    edit: Callable[[], Callable[[Pack], object]],
    layout: list[Any],
    **words: Any,
) -> HttpResponse:
    return decide(
        request,
        form,
        lambda terms: house_rules.change(
            actor=Actor.of(request),
            campaign=role.campaign,
            edit=edit(),
            from_the_start=form.cleaned_data["from_the_start"],
            terms=terms,
        ),
        lambda _: Done(
            reverse("house-rules", args=[role.campaign.pk]), "The house rules are changed."
        ),
        role,
    ) or page(
        request,
        "forms/grouped.html",
        role,
        tab="rules",
        form=form,
        layout=[*layout, form["from_the_start"]],
        submit="Save",
        **words,
    )


def index(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = opening.officer(request, pk)
    differences, added = (
        house_rules.differences(role.campaign),
        house_rules.additions(role.campaign),
    )
    return page(
        request, "crusade/house_rules.html", role, tab="rules", differences=differences, added=added
    )


def change_settings(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = opening.officer(request, pk)
    form, book, ours = (
        ChangeForm(request, role),
        from_copy(role.campaign.rules),
        pack_of(role.campaign).settings,
    )
    for key, setting in settings().items():
        written = setting.read(book)
        note = {"help_text": f"The book: {plainly(written)}"} if key in ours else {}
        # Only what this form changed is sent on, so it cannot undo a deputy's change.
        form.fields[key] = value_fields.field_for(
            setting.field,
            label=setting.label,
            initial=ours.get(key, written),
            show_hidden_initial=True,
            **note,
        )
    layout = [
        {
            "title": section,
            "parts": (parts := [form[s.key] for s in group]),
            "open": any(p.errors for p in parts),
        }
        for section, group in groupby(settings().values(), lambda setting: setting.section)
    ]

    def edit() -> Callable[[Pack], object]:
        typed = {key: form.cleaned_data[key] for key in form.changed_data if key in settings()}
        return house_rules.with_settings(
            {k: settings()[k].read(book) if v is None else v for k, v in typed.items()}
        )

    return _change(
        request,
        role,
        form,
        edit,
        layout,
        title="Numbers and switches",
        lead="Empty a number to go back to the book’s.",
    )


def edit(request: HttpRequest, pk: UUID, shelf: str) -> HttpResponse:
    role, slug = opening.officer(request, pk), request.GET.get("name", "")
    if shelf not in KINDS:
        raise Http404
    form, held = (
        ChangeForm(request, role),
        by_slug(getattr(pack_of(role.campaign), shelf)).get(slug),
    )
    layout = value_fields.lay_out(form, KINDS[shelf], held)
    form.fields["name"].required = True
    if held:
        form.fields["remove"] = forms.BooleanField(
            required=False, label="Take it out of the house rules"
        )
        layout.append(form["remove"])

    def change() -> Callable[[Pack], object]:
        entry = value_fields.gather(form.cleaned_data, KINDS[shelf], held)
        return house_rules.with_entry(
            shelf, slug, None if form.cleaned_data.get("remove") else entry
        )

    lead = "One with the name of one in the book takes its place." if shelf in REPLACEABLE else ""
    return _change(
        request, role, form, change, layout, title=Pack.model_fields[shelf].title, lead=lead
    )


@login_not_required
def download(request: HttpRequest, pk: UUID) -> HttpResponse:
    campaign = opening.crusade(request, pk).campaign
    response = JsonResponse(
        pack_of(campaign).as_json(), json_dumps_params={"indent": 2, "ensure_ascii": False}
    )
    return as_download(response, f"{campaign.name} house rules", "json")


def load(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = opening.officer(request, pk)
    form = ChangeForm(request, role)
    # A browser does not send a file twice, so there is no preview to confirm.
    form.previews = False
    form.fields[
        "from_the_start"
    ].help_text = "Everything is worked out again. Otherwise the pack applies from now on."
    form.fields["file"] = forms.FileField(
        label="House rules file", widget=forms.FileInput({"accept": ".json"})
    )

    def edit() -> Callable[[Pack], object]:
        return house_rules.with_pack(
            house_rules.read_file(form.cleaned_data["file"].read(house_rules.MAX_BYTES + 1))
        )

    lead = (
        "It is added to this campaign’s house rules. Where both name the same thing, the file wins."
    )
    return _change(request, role, form, edit, [form["file"]], title="Load a pack", lead=lead)

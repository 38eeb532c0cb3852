"""The officer's page to begin a chapter, or to correct one."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse

from crusade import limits
from crusade.engine import facts
from crusade.models import Chapter
from crusade.pages import lookups
from crusade.services import house_rules
from warledger.access import Actor
from warledger.campaigns.pages.corrections import being_corrected
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.web.fields import ProseField, name_field, number
from warledger.web.forms import ChangesForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit


class ChapterForm(ChangesForm):
    previews = True
    name = name_field()
    base_supply = number(
        0,
        limits.POINTS,
        required=False,
        help_text="Every Supply Limit rises as much as this does. Leave it empty for no change.",
    )
    briefing = ProseField(help_text="Markdown works.")


def begin(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.require_officer(request, pk)
    earlier = being_corrected(request, role, facts.ChapterBegun)
    stored = dict(earlier) if earlier else {}
    form = ChapterForm(posted(request), initial=stored)
    if earlier:
        form.change_the_past(earlier.id)

    def act(options: WriteOptions) -> WriteResult[Chapter]:
        values = form.answers
        if earlier:
            values = {name: stored.get(name) for name in values} | form.changes
        filled_in = {name: value for name, value in values.items() if value}
        return house_rules.begin_chapter(
            actor=Actor.of(request), campaign=role.campaign, options=options, **filled_in
        )

    def done(_: Chapter) -> Done:
        return Done(role.campaign.get_absolute_url())

    return preview_then_submit(request, form, act, done, role) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        title="Edit the chapter" if earlier else "A new chapter",
        submit="Apply",
    )

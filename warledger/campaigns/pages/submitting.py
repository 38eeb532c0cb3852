"""How a page calls a service: once for each request key, with a refusal shown on the form."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, Self, TypeVar, cast
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin
from django.utils.safestring import SafeString

from warledger.campaigns.access import Actor, Role
from warledger.campaigns.ledger import Outcome, Terms
from warledger.campaigns.models import NAME_LENGTH, PROSE_LENGTH, REASON_LENGTH, Versioned
from warledger.campaigns.previews import PreviewChanged, as_previewed
from warledger.campaigns.receipts import KeyedRequest, digest_of
from warledger.facts import Refused
from warledger.naming import clean_name, clean_text

KEYS = ("csrfmiddlewaretoken", "request_key")
ALREADY_DONE = "That was already done, and has not been done again."
Row = TypeVar("Row")


class Done(NamedTuple):
    url: str
    message: str = ""


class NameField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return clean_name(super().to_python(value) or "")


def name_field(**options: Any) -> forms.CharField:
    return NameField(max_length=NAME_LENGTH, **options)


def reason_field(**options: Any) -> forms.CharField:
    return NameField(max_length=REASON_LENGTH, **options)


class ProseField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        widget = forms.Textarea({"rows": 6})
        super().__init__(max_length=PROSE_LENGTH, required=False, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return clean_text(super().to_python(value) or "")


class ActionForm(forms.Form):
    """A form for a service. After a refusal, an officer is offered an override."""

    override = reason_field(required=False, label="Allow it anyway, for this reason")
    may_override = False
    # Whether the form shows what it would do before it does it.
    previews = False
    preview: Outcome[Any] | None = None
    corrects: UUID | None = None

    def change_the_past(self, corrects: UUID | None = None) -> Self:
        self.previews, self.corrects = True, corrects
        self.fields.setdefault("reason", reason_field(help_text="Shown in the log."))
        self.fields["reason"] = self.fields.pop("reason")
        return self

    @property
    def previewed(self) -> str:
        """What the button that applies the preview sends as `apply`."""
        return self.preview.digest if self.preview else ""

    @property
    def terms(self) -> Terms:
        data = self.cleaned_data
        return Terms(
            override=data["override"], reason=data.get("reason", ""), corrects=self.corrects
        )

    @property
    def answers(self) -> dict[str, Any]:
        terms = {"override", "reason"} - (self.base_fields.keys() & {"reason"})
        return {name: value for name, value in self.cleaned_data.items() if name not in terms}

    def refuse(self, refusal: Refused, role: Role | None) -> None:
        for problem in refusal.problems:
            self.add_error(None, forms.ValidationError(problem.message, problem.rule))
        self.may_override = refusal.overridable and role is not None and role.is_officer
        if isinstance(refusal, PreviewChanged):
            self.preview = refusal.preview


class RememberingField(forms.BoundField):
    """Sends the value that it first showed to the browser, to come back with the form."""

    def __init__(self, form: forms.BaseForm, field: forms.Field, name: str) -> None:
        super().__init__(form, field, name)
        field.show_hidden_initial = name not in ("override", "reason", "version")

    @property
    def first_shown(self) -> Any:
        if not self.form.is_bound:
            return self.value()
        hidden = self.field.hidden_widget()
        return hidden.value_from_datadict(self.form.data, self.form.files, self.html_initial_name)

    def as_hidden(self, attrs: Any = None, **options: Any) -> SafeString:
        # Django would forget that a list of ticks began empty, once the form is shown again.
        if options.get("only_initial") and self.first_shown == []:
            return SafeString()
        return super().as_hidden(attrs, **options)


class ChangesForm(ActionForm):
    """A form over stored values. It writes only what its user changed, so undoes no newer work."""

    bound_field_class = RememberingField

    @property
    def changes(self) -> dict[str, Any]:
        return {name: value for name, value in self.answers.items() if name in self.changed_data}


class EditForm(ChangesForm):
    """A form over a described row. After a conflict, saving again keeps what is typed."""

    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, row: Versioned, **initial: Any) -> None:
        own = {name: getattr(row, name) for name in self.base_fields if hasattr(row, name)}
        super().__init__(data, initial=own | initial)
        self.row = row

    @property
    def changes(self) -> dict[str, Any]:
        """With the version, if someone else has since changed one of the same fields."""
        changes = super().changes
        changes.pop("version", None)
        contested = any(map(self._changed_meanwhile, changes))
        return changes | {"version": self.cleaned_data["version"] if contested else None}

    def _changed_meanwhile(self, name: str) -> bool:
        bound = cast(RememberingField, self[name])
        return bound.field.has_changed(bound.initial, bound.first_shown)

    def refuse(self, refusal: Refused, role: Role | None) -> None:
        super().refuse(refusal, role)
        if self.has_error(NON_FIELD_ERRORS, "edit-conflict"):
            self.add_error(None, "What you typed is below. Save again to keep yours.")
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["version"] = self.row.version


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def submit(
    request: HttpRequest, form: ActionForm, act: Callable[[], Done], role: Role | None = None
) -> HttpResponse | None:
    """The redirect after a valid form has been acted on, or None to show the form (again)."""
    if not form.is_valid():
        return None
    try:
        return _finish(request, Done(*_keyed(request).once(act)))
    except Refused as refusal:
        form.refuse(refusal, role)
        return None


def decide(
    request: HttpRequest,
    form: ActionForm,
    act: Callable[[Terms], Outcome[Row]],
    done: Callable[[Row], Done],
    role: Role,
) -> HttpResponse | None:
    """As `submit`, but a form that previews is applied only as it was last previewed."""
    if not form.previews:
        return submit(request, form, lambda: done(act(form.terms).row), role)
    if digest := request.POST.get("apply"):
        return submit(request, form, lambda: done(as_previewed(act, form.terms, digest).row), role)
    if form.is_valid():
        try:
            form.preview = act(replace(form.terms, dry_run=True))
        except Refused as refusal:
            form.refuse(refusal, role)
    return None


def press(request: HttpRequest, act: Callable[[], Done], back: str) -> HttpResponse:
    """Act on a lone button, which has no form to show a refusal on."""
    try:
        return _finish(request, Done(*_keyed(request).once(act)))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(back)


class RepeatMiddleware(MiddlewareMixin):
    """Gives a form that is sent again its first answer, even if it would no longer be valid."""

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        # The API has its own keys, and must be left to read its own body.
        if request.method != "POST" or getattr(view[0], "csrf_exempt", False):
            return None
        answer = _keyed(request).earlier_answer()
        if not answer:
            return None
        first = Done(*answer)
        return _finish(request, Done(first.url, f"{ALREADY_DONE} {first.message}".strip()))


def _keyed(request: HttpRequest) -> KeyedRequest:
    actor = Actor.of(request)
    content = {name: values for name, values in request.POST.lists() if name not in KEYS}
    for name, upload in request.FILES.items():
        content[name] = [digest_of(upload)]
    key = request.POST.get("request_key", "") if actor.key else ""
    return KeyedRequest(actor, key, [request.get_full_path(), content])


def _finish(request: HttpRequest, done: Done) -> HttpResponse:
    if done.message:
        messages.success(request, done.message)
    return redirect(done.url)

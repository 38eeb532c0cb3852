"""The forms that pages hand to a service."""

from typing import Any, Self, cast
from uuid import UUID

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.utils.safestring import SafeString

from warledger.access import Role
from warledger.core.facts import Refused
from warledger.ledger.previews import PreviewChanged
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.models import Versioned
from warledger.web.fields import reason_field


class ActionForm(forms.Form):
    """A form for a service. After a refusal, an officer is offered an override."""

    override = reason_field(required=False, label="Allow it anyway, for this reason")
    may_override = False
    # Whether the form shows what it would do before it does it.
    previews = False
    preview: WriteResult[Any] | None = None
    corrects: UUID | None = None

    def change_the_past(self, corrects: UUID | None = None) -> Self:
        """Make this the form of a correction, which asks for a reason and previews."""
        self.previews = True
        self.corrects = corrects
        self.fields.setdefault("reason", reason_field(help_text="Shown in the log."))
        # The reason is asked last.
        self.fields["reason"] = self.fields.pop("reason")
        return self

    @property
    def previewed(self) -> str:
        """What the button that applies the preview sends as `apply`."""
        return self.preview.digest if self.preview else ""

    @property
    def write_options(self) -> WriteOptions:
        data = self.cleaned_data
        return WriteOptions(
            override=data["override"], reason=data.get("reason", ""), corrects=self.corrects
        )

    @property
    def answers(self) -> dict[str, Any]:
        """The cleaned data, less what is only for `write_options`."""
        answers = dict(self.cleaned_data)
        answers.pop("override", None)
        if "reason" not in self.base_fields:
            answers.pop("reason", None)
        return answers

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
    """A form over stored values. It writes only what its user changed, to keep others' edits."""

    bound_field_class = RememberingField

    @property
    def changes(self) -> dict[str, Any]:
        return {name: value for name, value in self.answers.items() if name in self.changed_data}


class EditForm(ChangesForm):
    """A form over a versioned row. After a conflict, saving again keeps what is typed."""

    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, row: Versioned, **initial: Any) -> None:
        stored = {name: getattr(row, name) for name in self.base_fields if hasattr(row, name)}
        super().__init__(data, initial=stored | initial)
        self.row = row

    @property
    def changes(self) -> dict[str, Any]:
        """The version is sent only if someone else has changed one of the same fields."""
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
            self.add_error(
                None, "What you typed is below. Save again to replace their version with yours."
            )
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["version"] = self.row.version

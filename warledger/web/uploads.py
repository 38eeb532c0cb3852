"""Taking in a file on one page, and carrying what was read from it to the preview on the next."""

from typing import Any, Generic, TypeVar

from django import forms
from django.core import signing
from django.http import HttpRequest
from pydantic import TypeAdapter

from warledger.rosters import MAX_BYTES, Roster, RosterError, read_roster
from warledger.web.forms import ActionForm
from warledger.web.submission import posted

T = TypeVar("T")


class ListForm(ActionForm):
    text = forms.CharField(
        label="Army list",
        strip=False,
        required=False,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false"}),
        help_text=(
            "As exported by the Warhammer 40,000 app, New Recruit, "
            "BattleScribe, ListForge or WarOrgan, or typed with a price after each unit."
        ),
    )
    file = forms.FileField(label="Or its file", required=False)

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(posted(request), request.FILES or None)

    def clean(self) -> None:
        upload, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        if self.errors:
            return
        if upload and text.strip():
            raise forms.ValidationError("Paste a list or choose a file, not both.")
        try:
            self.roster: Roster = read_roster(upload.read(MAX_BYTES + 1) if upload else text)
        except RosterError as error:
            self.add_error("file" if upload else "text", str(error))


class Carrier(Generic[T]):
    """Keeps a value in a hidden field, since a browser will not send a file twice."""

    def __init__(self, kind: type[T]) -> None:
        self.salt, self.adapter = kind.__qualname__, TypeAdapter(kind)

    def pack(self, value: T) -> str:
        return signing.dumps(
            self.adapter.dump_python(value, mode="json"), salt=self.salt, compress=True
        )

    def unpack(self, data: Any) -> T | None:
        try:
            return self.adapter.validate_python(
                signing.loads(data.get("carried", ""), salt=self.salt)
            )
        except signing.BadSignature:
            return None

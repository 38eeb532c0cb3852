"""Taking in a file on one page, and carrying what was read from it to the preview on the next."""

from typing import Any, Generic, TypeVar

from django import forms
from django.core import signing
from django.http import HttpRequest
from pydantic import TypeAdapter

from warledger.core.bounds import MAX_FILE_BYTES
from warledger.rosters import Roster, RosterError, read_roster
from warledger.web.forms import ActionForm
from warledger.web.submission import posted

T = TypeVar("T")


class ListForm(ActionForm):
    """An army list, pasted or as a file. Once the form is valid, it has the `roster`."""

    roster: Roster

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
        if self.errors:
            return
        upload = self.cleaned_data.get("file")
        text = self.cleaned_data.get("text", "")
        if upload and text.strip():
            raise forms.ValidationError("Paste a list or choose a file, not both.")

        # One byte past the limit is enough to be refused for size.
        source = upload.read(MAX_FILE_BYTES + 1) if upload else text
        try:
            self.roster = read_roster(source)
        except RosterError as error:
            self.add_error("file" if upload else "text", str(error))


class Carrier(Generic[T]):
    """Keeps a value, signed, in the hidden field `carried`. A browser sends a file only once."""

    def __init__(self, kind: type[T]) -> None:
        self._salt = kind.__qualname__
        self._adapter = TypeAdapter(kind)

    def pack(self, value: T) -> str:
        as_json = self._adapter.dump_python(value, mode="json")
        return signing.dumps(as_json, salt=self._salt, compress=True)

    def unpack(self, data: Any) -> T | None:
        """The value in a form's data, or None if there is none that this server signed."""
        try:
            as_json = signing.loads(data.get("carried", ""), salt=self._salt)
        except signing.BadSignature:
            return None
        return self._adapter.validate_python(as_json)

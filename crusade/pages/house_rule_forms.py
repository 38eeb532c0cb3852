"""The forms that change the house rules. Each gives the edit that it makes to the pack."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from django import forms
from django.http import HttpRequest

from crusade.engine.house_rules import KINDS, BadPack, Fault, Pack
from crusade.engine.rules import from_copy
from crusade.engine.settings import settings
from crusade.models import pack_of
from crusade.services import house_rules
from warledger.access import Role
from warledger.core.facts import Refused
from warledger.core.names import Named, by_id
from warledger.models import Campaign
from warledger.web import value_forms
from warledger.web.forms import ChangesForm
from warledger.web.submission import posted
from warledger.web.tags import plainly
from warledger.web.uploads import Carrier

PACK_FILE: Carrier[dict[str, Any]] = Carrier(dict)
MOVED = (
    "Someone has renamed, rearranged or removed this since you opened it, so nothing was saved. "
    "Go back to the house rules, and open it again."
)


class HouseRulesForm(ChangesForm):
    from_the_start = forms.BooleanField(
        required=False,
        label="Apply from the start of the campaign",
        help_text=(
            "Everything is worked out again under all of today’s house rules, "
            "after a preview. Otherwise the change applies from now on."
        ),
    )
    layout: list[Any]

    def __init__(self, request: HttpRequest, campaign: Campaign) -> None:
        unplayed = not campaign.battles.filter(recorded=True).exists()
        super().__init__(
            posted(request), request.FILES or None, initial={"from_the_start": unplayed}
        )
        self.previews = "from_the_start" in request.POST
        # While a campaign is being set up, a preview seldom has anything to show.
        self.may_skip_its_preview = unplayed and "previewing" not in request.POST

    def edit(self, pack: Pack) -> object:
        """The new pack, as JSON data, from the one in force."""
        raise NotImplementedError

    def field_at(self, fault: Fault) -> str | None:
        """The field that would mend a fault of the new pack."""
        return None

    def refuse(self, refusal: Refused, role: Role | None) -> None:
        if not isinstance(refusal, BadPack):
            super().refuse(refusal, role)
            return
        placed = [(self.field_at(fault), fault) for fault in refusal.faults]
        # What is wrong in this form can show in other entries too, such as a name that both have.
        for field, fault in [pair for pair in placed if pair[0]] or placed:
            self.add_error(field, fault.words if field else str(fault))

    def _likeliest(self, names: Iterable[str]) -> str | None:
        """Of some fields that could be at fault, the first that was changed."""
        return min(names, key=lambda name: name not in self.changed_data, default=None)


class SettingsForm(HouseRulesForm):
    def __init__(self, request: HttpRequest, campaign: Campaign) -> None:
        super().__init__(request, campaign)
        self.book = from_copy(campaign.rules)
        ours = pack_of(campaign).settings
        for key, setting in settings().items():
            written = setting.read(self.book)
            note = {"help_text": f"The book: {plainly(written)}"} if key in ours else {}
            self.fields[key] = value_forms.field_for(
                setting.field, label=setting.label, initial=ours.get(key, written), **note
            )
        self.layout = [
            value_forms.Group(section, [self[setting.key] for setting in group])
            for section, group in groupby(settings().values(), lambda setting: setting.section)
        ]

    def edit(self, pack: Pack) -> object:
        changed = {
            key: settings()[key].read(self.book) if value is None else value
            for key, value in self.changes.items()
            if key in settings()
        }
        return pack.as_json() | {"settings": pack.settings | changed}

    def field_at(self, fault: Fault) -> str | None:
        match fault.path:
            case ("settings", str(start), *_):
                return self._likeliest(k for k in settings() if f"{k}.".startswith(f"{start}."))
        return None


class EntryForm(HouseRulesForm):
    """Adds an entry to one of the pack's lists, or changes the one with a slug."""

    def __init__(self, request: HttpRequest, campaign: Campaign, kind: str, slug: str) -> None:
        super().__init__(request, campaign)
        self.kind = kind
        self.id = slug
        self.held = self._entry_in(pack_of(campaign))
        self.layout = value_forms.lay_out(self, KINDS[kind], self.held)
        self.fields["name"].required = True
        if slug:
            self.fields["remove"] = forms.BooleanField(
                required=False, label="Take it out of the house rules"
            )
            self.layout.append(self["remove"])
        # Once it is edited: where the entry is in its list, and which field gave each of its parts.
        self.index = 0
        self.sources: value_forms.Sources = {}

    def _entry_in(self, pack: Pack) -> Named | None:
        return by_id(getattr(pack, self.kind)).get(self.id)

    def edit(self, pack: Pack) -> object:
        held = self._entry_in(pack)
        if self.id and (held is None or held != self.held or self._rearranged()):
            raise Refused.outright("edit-conflict", MOVED)
        data = pack.as_json()
        entries = data.setdefault(self.kind, [])
        self.index = getattr(pack, self.kind).index(held) if held else len(entries)
        del entries[self.index : self.index + 1]
        if not self.changes.get("remove"):
            gathered = value_forms.Gathered(self.changes, KINDS[self.kind], held)
            entries.insert(self.index, gathered.data)
            self.sources = gathered.sources
        return data

    def _rearranged(self) -> bool:
        """Whether a changed question or trait is no longer the one that the page showed there."""
        for name in self.fields:
            group, _, last = name.rpartition("-")
            if group and last in value_forms.HEADINGS:
                shown = self.data.get(self.add_initial_prefix(name))
                changed = any(field.startswith(f"{group}-") for field in self.changes)
                if changed and shown not in (None, self[name].initial or ""):
                    return True
        return False

    def field_at(self, fault: Fault) -> str | None:
        path = fault.path[2:]
        if fault.path[:2] != (self.kind, self.index):
            return None
        # A fault in one word of a list is its field's, and one in a whole group its first field's.
        related = (
            field
            for source, field in self.sources.items()
            if source[: len(path)] == path[: len(source)]
        )
        return next(related, None)


class PackForm(HouseRulesForm):
    file = forms.FileField(label="House rules file", widget=forms.FileInput({"accept": ".json"}))

    def __init__(self, request: HttpRequest, campaign: Campaign) -> None:
        super().__init__(request, campaign)
        self.may_skip_its_preview = False
        self.counters = pack_of(campaign).counters
        self.loaded = None if request.FILES else PACK_FILE.unpack(request.POST)
        self.fields["file"].required = self.loaded is None
        self.layout = [self["file"]]
        self["file"].field.show_hidden_initial = False

    def clean_file(self) -> None:
        if upload := self.cleaned_data["file"]:
            try:
                data = upload.read(house_rules.MAX_BYTES + 1)
                self.loaded = house_rules.read_file(data, self.counters).as_json()
            except BadPack as bad:
                raise forms.ValidationError([str(fault) for fault in bad.faults]) from bad
            self.fields["file"].required = False
        self["file"].help_text = "Your file is kept. Choose another only to replace it."

    @property
    def carried(self) -> str:
        return "" if self.loaded is None else PACK_FILE.pack(self.loaded)

    def edit(self, pack: Pack) -> object:
        return house_rules.with_pack(self.loaded)(pack)

"""The forms that change the house rules. Each gives the edit that it makes to the pack."""

from itertools import groupby
from typing import Any

from django import forms
from django.http import HttpRequest

from crusade.engine.house_rules import KINDS, BadPack, Fault, Pack
from crusade.engine.rules import from_copy
from crusade.engine.tables import NO_NEEDS, find_named
from crusade.models import pack_of
from crusade.services import house_rules
from warledger.access import Role
from warledger.core.facts import Refused
from warledger.core.names import RuleEntry, by_id
from warledger.models import Campaign
from warledger.web import value_forms
from warledger.web.forms import ChangesForm
from warledger.web.submission import posted
from warledger.web.tags import plainly
from warledger.web.uploads import Carrier

PACK_FILE: Carrier[dict[str, Any]] = Carrier(dict)
# An entry keeps these as they are, whatever else is edited. A new one is given its id on saving,
# and a pack's file can set the others.
NOT_ASKED = (
    "id", "part_of", "adds_weapon", "by_step", "offered", "is_action", "price", "at_least", "below",
    "trackers", "unset", "army_only", "Perk.needs", "target", "columns", "across", "keyword",
    "army_with", "army_without", "in_place_of_honour",
)  # fmt: skip
# The fields that hold the words of an entry, a trait or a question.
HEADINGS = ("name", "ask")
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
        own_faults = [fault for fault in refusal.faults if self.field_at(fault)]
        # A fault of this form can show in other entries too, such as a name that both have.
        for fault in own_faults:
            self.add_error(self.field_at(fault), fault.words)
        if not own_faults:
            self.add_error(None, forms.ValidationError([str(fault) for fault in refusal.faults]))


class SettingsForm(HouseRulesForm):
    def __init__(self, request: HttpRequest, campaign: Campaign) -> None:
        super().__init__(request, campaign)
        self.book = from_copy(campaign.rules_copy)
        self.settings = house_rules.settings_in_force(campaign)
        ours = pack_of(campaign).settings
        for key, setting in self.settings.items():
            in_book = setting.read(self.book)
            field = value_forms.field_for(setting.field, setting.label, ours.get(key, in_book))
            if key in ours:
                field.help_text = f"Standard rule: {plainly(in_book)}"
            self.fields[key] = field
        sections = groupby(self.settings.values(), lambda setting: setting.section)
        self.layout = [
            value_forms.Group(section, [self[setting.key] for setting in settings])
            for section, settings in sections
        ]

    def edit(self, pack: Pack) -> object:
        changed = {
            key: self.settings[key].read(self.book) if value is None else value
            for key, value in self.changes.items()
            if key in self.settings
        }
        return pack.as_json() | {"settings": pack.settings | changed}

    def field_at(self, fault: Fault) -> str | None:
        """A fault can be that of a group of settings. Then it goes to one that was changed."""
        match fault.path:
            case ("settings", str(start), *_):
                keys = [key for key in self.settings if f"{key}.".startswith(f"{start}.")]
                changed = [key for key in keys if key in self.changed_data]
                return next(iter(changed or keys), None)
        return None


class EntryForm(HouseRulesForm):
    """Adds an entry to one of the pack's lists or, given its id, changes one."""

    def __init__(self, request: HttpRequest, campaign: Campaign, kind: str, entry_id: str) -> None:
        super().__init__(request, campaign)
        self.kind = kind
        self.entry_id = entry_id
        pack = pack_of(campaign)
        self.entry = self._entry_in(pack)
        self.layout = value_forms.lay_out(self, KINDS[kind], self.entry, NOT_ASKED)
        self.fields["name"].required = True
        self._open_the_usual_groups()
        self._show_counters_by_name(pack)
        if entry_id:
            self.fields["remove"] = forms.BooleanField(
                required=False, label="Take it out of the house rules"
            )
            self.layout.append(self["remove"])
        # `edit` sets these: the entry's index in its list, and the field that gave each part of it.
        self.index = 0
        self.sources: value_forms.Sources = {}

    def edit(self, pack: Pack) -> object:
        entry = self._entry_in(pack)
        if self.entry_id and (entry is None or entry != self.entry or self._is_out_of_date()):
            raise Refused.outright("edit-conflict", MOVED)
        data = pack.as_json()
        entries = data.setdefault(self.kind, [])
        self.index = len(entries)
        if entry:
            self.index = pack.entries(self.kind).index(entry)
            del entries[self.index]
        if not self.changes.get("remove"):
            changes = self.changes | self._typed_counter_ids(pack)
            typed = value_forms.TypedValue(changes, KINDS[self.kind], entry, NOT_ASKED)
            entries.insert(self.index, typed.data)
            self.sources = typed.sources
        return data

    def field_at(self, fault: Fault) -> str | None:
        match fault.path:
            case (self.kind, self.index, *path):
                return value_forms.source_of(tuple(path), self.sources)
        return None

    def _open_the_usual_groups(self) -> None:
        """Most entries have no limits, and most Agendas have a question."""
        groups = {part.title: part for part in self.layout if isinstance(part, value_forms.Group)}
        if "Limits" in groups:
            groups["Limits"].starts_open = not getattr(self.entry, "needs", NO_NEEDS).is_empty
        if "Question 1" in groups:
            groups["Question 1"].starts_open = True

    def _entry_in(self, pack: Pack) -> RuleEntry | None:
        return by_id(pack.entries(self.kind)).get(self.entry_id)

    @property
    def _counter_fields(self) -> list[str]:
        return [name for name in self.fields if name.endswith("reward-counter")]

    def _show_counters_by_name(self, pack: Pack) -> None:
        counters = by_id(pack.counters)
        for name in self._counter_fields:
            if counter := counters.get(self.fields[name].initial):
                self.fields[name].initial = counter.name

    def _typed_counter_ids(self, pack: Pack) -> dict[str, str]:
        """By field."""
        ids = {}
        for name in self._counter_fields:
            if counter := find_named(self.changes.get(name, ""), pack.counters):
                ids[name] = counter.id
        return ids

    def _is_out_of_date(self) -> bool:
        """Whether the entry, or a changed question or trait, has other words than were shown."""
        for name in self.fields:
            group, _, last_word = name.rpartition("-")
            if last_word not in HEADINGS:
                continue
            shown = self.data.get(self.add_initial_prefix(name))
            is_changed = any(field.startswith(group) for field in self.changes)
            if is_changed and shown not in (None, self[name].initial or ""):
                return True
        return False


class PackForm(HouseRulesForm):
    file = forms.FileField(label="House rules file", widget=forms.FileInput({"accept": ".json"}))

    def __init__(self, request: HttpRequest, campaign: Campaign) -> None:
        super().__init__(request, campaign)
        self.may_skip_its_preview = False
        self.campaign = campaign
        self.loaded = None if request.FILES else PACK_FILE.unpack(request.POST)
        self.fields["file"].required = self.loaded is None
        self.layout = [self["file"]]
        self["file"].field.show_hidden_initial = False

    def clean_file(self) -> None:
        if upload := self.cleaned_data["file"]:
            try:
                data = upload.read(house_rules.MAX_BYTES + 1)
                self.loaded = house_rules.read_file(self.campaign, data).as_json()
            except BadPack as bad:
                raise forms.ValidationError([str(fault) for fault in bad.faults]) from bad
            self.fields["file"].required = False
        self["file"].help_text = "Your file is already uploaded. Choose another only to replace it."

    @property
    def carried(self) -> str:
        """The pack as a hidden field, since a browser does not send a file twice."""
        return "" if self.loaded is None else PACK_FILE.pack(self.loaded)

    def edit(self, pack: Pack) -> object:
        return house_rules.with_pack(self.campaign, self.loaded)(pack)

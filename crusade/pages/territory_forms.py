"""The officer's forms for a territory, and for the map's settings."""

from typing import Any
from uuid import UUID

from django import forms

from crusade import limits
from crusade.engine.tables.territories import MAP_SIZE, MapSettings
from crusade.models import Territory, rules_of, war_of
from crusade.pages.fields import force_label
from crusade.pages.territory_income_forms import NEVER, IncomeForm, MapForm
from crusade.services.war.territory_lists import MOST_CHARACTERS
from warledger.models import Campaign
from warledger.web.fields import name_field, number
from warledger.web.value_forms import Group

GONE = {"invalid_choice": "One that you chose has just been removed. Check these, and save again."}


class TerritoryForm(IncomeForm):
    """For a new territory, or for changes to one."""

    name = name_field()
    campaign_points = number(
        0,
        limits.COUNT,
        required=False,
        help_text="For as long as a force holds it. Leave it empty for the map’s own number.",
    )
    x = number(0, MAP_SIZE, required=False, label=f"From the left, 0 to {MAP_SIZE}")
    y = number(
        0,
        MAP_SIZE,
        required=False,
        label=f"From the top, 0 to {MAP_SIZE}",
        help_text="Leave both empty, and the app finds it a place.",
    )

    def __init__(self, data: Any, campaign: Campaign, territory: Territory | None) -> None:
        super().__init__(data, initial=_as_typed(territory) if territory else {})
        self.territory = territory
        forces = campaign.forces.filter(void=False).select_related("seat")
        forces = forces.only("campaign", "name", "faction", "seat__name")
        labels = [(force.pk, force_label(force)) for force in forces]
        self.fields["holder"] = _force_choice(labels, label="Held by")
        self.fields["home_of"] = _force_choice(
            labels,
            label="Home ground of",
            help_text="A force keeps its home ground, unless the map’s settings say otherwise.",
        )
        self.layout = [self["name"], self["holder"], self["home_of"]]

        names = dict(campaign.territories.on_the_map().order_by("name").values_list("pk", "name"))
        if territory:
            names.pop(territory.pk, None)
        if names:
            self.fields["neighbours"] = forms.TypedMultipleChoiceField(
                choices=names.items(),
                coerce=UUID,
                required=False,
                widget=forms.CheckboxSelectMultiple({"class": "keywords"}),
                help_text="A link goes both ways.",
                error_messages=GONE,
            )
            self.layout.append(self["neighbours"])

        self.layout.append(self["campaign_points"])
        self.layout += self.add_income(
            rules_of(campaign),
            territory.details.income if territory else None,
            unpaid=[("", "As the map’s settings say"), (NEVER, "Never")],
        )
        self.layout.append(Group("Its place on the map", [self["x"], self["y"]]))
        if territory and campaign.battles.filter(recorded=True).exists():
            from_the_start = self.add_from_the_start(
                "Count its links and what it pays from the start of the campaign",
                "Every battle is settled again, after a preview.",
            )
            self.layout.append(from_the_start)

    @property
    def changes(self) -> dict[str, Any]:
        """Only the links that were ticked or unticked here change, so another tab's are kept."""
        changes = super().changes
        if self.territory and "neighbours" in changes:
            shown = set(self.data.getlist(self.add_initial_prefix("neighbours")))  # type: ignore[attr-defined]
            ticked = set(map(str, changes["neighbours"]))
            kept = set(self.territory.neighbours) - (shown - ticked)
            changes["neighbours"] = sorted(kept | (ticked - shown))
        return changes


def _as_typed(territory: Territory) -> dict[str, Any]:
    return {
        "name": territory.name,
        "holder": territory.holder_id,
        "home_of": territory.home_of_id,
        "neighbours": territory.neighbours,
        "campaign_points": territory.campaign_points,
        "x": territory.x,
        "y": territory.y,
    }


def _force_choice(labels: list[tuple[UUID, str]], **options: Any) -> forms.Field:
    return forms.TypedChoiceField(
        choices=[("", "Nobody"), *labels],
        coerce=lambda value: UUID(str(value)),
        empty_value=None,
        required=False,
        error_messages=GONE,
        **options,
    )


class TerritoryListForm(MapForm):
    previews = True
    text = forms.CharField(
        label="Places",
        max_length=MOST_CHARACTERS,
        widget=forms.Textarea(
            {
                "rows": 10,
                "placeholder": "Hive Primus: Ash Wastes, Spaceport\nSpaceport - Docks - The Sump",
            }
        ),
        help_text=(
            "One to a line. Put its neighbours after a colon, or join a road of places with dashes."
        ),
    )


class MapSettingsForm(IncomeForm):
    held_by = forms.ChoiceField(
        label="Territories are held by",
        choices=[("forces", "Forces, each for itself"), ("teams", "Teams or alliances")],
        help_text="A team defends together, and each of its forces is paid for all that it holds.",
    )
    neighbours_only = forms.BooleanField(
        required=False,
        label="A winner takes only a territory next to its own",
        help_text="A side that holds nothing can land anywhere.",
    )
    home_can_fall = forms.BooleanField(
        required=False, label="Home ground can be lost like any other territory"
    )
    draw = forms.ChoiceField(
        label="After a draw",
        choices=[("holds", "Its holder keeps it"), ("frees", "Its defender loses it to nobody")],
    )
    campaign_points = number(
        0,
        limits.COUNT,
        label="Campaign points for each territory",
        help_text="They count in the standings for as long as a force holds it.",
    )
    drawn_as = forms.ChoiceField(
        choices=[("places", "Linked places"), ("hexes", "Hexes"), ("stars", "A star system")]
    )

    def __init__(self, data: Any, campaign: Campaign) -> None:
        war = war_of(campaign)
        settings = war.settings if war else MapSettings()
        super().__init__(data, initial=settings.model_dump(exclude={"income"}))
        rules = ("held_by", "neighbours_only", "home_can_fall", "draw", "campaign_points")
        self.layout = [self[name] for name in rules]
        self.layout += self.add_income(rules_of(campaign), settings.income, unpaid=[("", "Never")])
        self["income"].label = "Each territory pays its holder"
        self.layout.append(self["drawn_as"])
        if campaign.battles.filter(recorded=True).exists():
            from_the_start = self.add_from_the_start(
                "Apply from the start of the campaign",
                "Every battle is settled again under these settings, after a preview. "
                "Otherwise they apply from now on.",
            )
            self.layout.append(from_the_start)

"""The list of Enhancements on the page of Renowned Heroes."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from django import forms

from crusade.services.enhancements import Listing
from warledger.datasheets.detachments import DetachmentEnhancement


class PricedSelect(forms.Select):
    """Each option carries its points, which a script copies into the form's `points`."""

    def __init__(self, enhancements: Mapping[str, DetachmentEnhancement]) -> None:
        super().__init__()
        self.enhancements = enhancements

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        enhancement = self.enhancements.get(value)
        option["attrs"]["data-points"] = str(enhancement.points) if enhancement else ""
        return option


def enhancement_choice(listings: Sequence[Listing]) -> forms.TypedChoiceField:
    """It cleans to a `DetachmentEnhancement`, or to None."""
    by_id = {listing.enhancement.id: listing.enhancement for listing in listings}
    groups = [
        (detachment, [(listing.enhancement.id, _label(listing)) for listing in group])
        for detachment, group in groupby(listings, lambda listing: listing.enhancement.detachment)
    ]
    return forms.TypedChoiceField(
        label="Enhancement",
        help_text="Those that this unit may take, at 11th edition prices.",
        choices=[("", "Not from this list"), *groups],
        coerce=by_id.__getitem__,
        empty_value=None,
        required=False,
        widget=PricedSelect(by_id),
    )


def _label(listing: Listing) -> str:
    label = f"{listing.enhancement.name} · {listing.enhancement.points} pts"
    if listing.held_by:
        label += f" · held by {', '.join(card.name for card in listing.held_by)}"
    return label

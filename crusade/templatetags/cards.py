"""A Crusade card, as an Order of Battle shows it."""

from collections.abc import Sequence

from django import template

from crusade.models import CrusadeCard
from crusade.templatetags.ranks import insignia, xp_track
from crusade.templatetags.trackers import tracked_in_brief
from warledger.models import Picture
from warledger.pictures.tags import image
from warledger.web.fragments import fragment

register = template.Library()

COLUMNS = (
    "name",
    "datasheet",
    "model_count",
    "points",
    "enhancement",
    "honours",
    "scars",
    "pending_honours",
    "pending_tests",
    "kills",
    "battles_fought",
    "crusade_points",
)


@register.simple_tag
def crusade_card(card: CrusadeCard, pictures: Sequence[Picture]) -> str:
    rules = card.force.rules
    return fragment(
        "crusade/parts/card.html",
        card={column: getattr(card, column) for column in COLUMNS},
        url=card.get_absolute_url(),
        portrait=image(pictures[-1], card, cropped=True, small=True) if pictures else "",
        insignia=insignia(card, rules),
        xp_track=xp_track(card, rules),
        tracked=tracked_in_brief(card),
    )

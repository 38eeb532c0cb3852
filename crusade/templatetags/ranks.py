"""The two pictures of a unit's rank: its insignia and its XP track.

A page draws them for every card and few of them differ, so each is rendered once and cached.
"""

from functools import lru_cache
from typing import NamedTuple

from django import template
from django.template.loader import render_to_string

from crusade.engine.rules import Rules
from crusade.engine.state import Card
from crusade.models import CrusadeCard

register = template.Library()

LONE_CHEVRON_Y = 17
CHEVRON_PITCH = 9
# The track runs a little past the last rank, so that its mark is not on the edge.
TRACK_OVERRUN = 1.1


class Milestone(NamedTuple):
    rank: str
    xp: int


@register.simple_tag
def insignia(card: Card | CrusadeCard, rules: Rules) -> str:
    return _insignia(rules.experience.ranks_gained(card.xp))


@register.simple_tag
def xp_track(card: CrusadeCard, rules: Rules) -> str:
    _, *earned_ranks = rules.experience.ranks
    milestones = tuple(Milestone(rank.name, rank.xp) for rank in earned_ranks)
    rank = rules.experience.rank_at(card.xp)
    return _xp_track(card.xp, card.xp_cap, rank.name, milestones, card.outside_progression)


@lru_cache
def _insignia(chevrons: int) -> str:
    top = LONE_CHEVRON_Y - (chevrons - 1) * CHEVRON_PITCH // 2
    rows = [top + CHEVRON_PITCH * row for row in range(chevrons)]
    return render_to_string("crusade/parts/insignia.html", {"chevrons": rows})


@lru_cache(maxsize=512)
def _xp_track(
    xp: int, xp_cap: int | None, rank: str, milestones: tuple[Milestone, ...], unranked: bool
) -> str:
    length = max([1, *(milestone.xp for milestone in milestones)]) * TRACK_OVERRUN

    def along(amount: int) -> str:
        return f"{min(amount / length, 1):.1%}"

    context = {
        "xp": xp,
        "xp_cap": xp_cap,
        "unranked": unranked,
        "rank": rank,
        "earned": along(xp),
        "cap": "100%" if xp_cap is None else along(xp_cap),
        "marks": [(mark.xp, along(mark.xp), xp >= mark.xp) for mark in milestones],
    }
    if upcoming := _next_in_reach(xp, xp_cap, milestones):
        context |= {"next_rank": upcoming.rank, "xp_to_go": upcoming.xp - xp}
    return render_to_string("crusade/parts/xp_track.html", context)


def _next_in_reach(
    xp: int, xp_cap: int | None, milestones: tuple[Milestone, ...]
) -> Milestone | None:
    for milestone in milestones:
        if xp < milestone.xp and (xp_cap is None or milestone.xp <= xp_cap):
            return milestone
    return None

"""The big screen. The server keeps nothing about it: each slide holds the address of the next."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.utils.http import urlencode

from warledger.access import Role
from warledger.campaigns.game_pages import pages_of
from warledger.campaigns.screen_sections import Cell, Column, Section
from warledger.core.bounds import batches
from warledger.event_day.pages import slides
from warledger.event_day.pages.slides import Slide
from warledger.event_day.services import prizes
from warledger.models import Campaign
from warledger.web.rendering import enter, page

AWARDS = "Awards"
SECONDS_A_SLIDE = 10
WINNERS_A_ROW = 4
MOST_ANNOUNCEMENT_HEIGHT = 5.8
ANNOUNCEMENT_WIDTH = 44
CLOCK_HEIGHT = 2.1
CLOCK_WIDTH = 12
CAMPAIGN_NAME_WIDTH = 37


class ScreenQuery(forms.Form):
    # How many slides have been shown.
    turn = forms.IntegerField(min_value=0, required=False)
    # How many of each the screen has shown.
    outcomes = forms.IntegerField(min_value=0, required=False)
    awards = forms.IntegerField(min_value=0, required=False)


@login_not_required
def screen(request: HttpRequest, pk: UUID) -> HttpResponse:
    """The whole room reads it, so it is a stranger's view whoever is signed in."""
    campaign = enter(request, pk).campaign
    onlooker = Role(campaign, seat=None)
    announcements = _announcements_in_turn(campaign)
    all_slides = _slides(onlooker, announcements)

    query = ScreenQuery(request.GET)
    asked = query.cleaned_data if query.is_valid() else {}
    turn, shown = _turn_to_what_is_new(all_slides, asked)

    position = turn % len(all_slides)
    template = "event_day/screen.html"
    return page(
        request,
        f"{template}#slide" if "HX-Request" in request.headers else template,
        onlooker,
        slide=all_slides[position],
        page_number=position + 1,
        page_count=len(all_slides),
        announcements=announcements[turn % len(announcements)],
        next_url=f"{request.path}?{urlencode({'turn': turn + 1, **shown})}",
        seconds=SECONDS_A_SLIDE,
        **all_slides[position].section.context,
    )


def _slides(onlooker: Role, announcements: list[list[str]]) -> list[Slide]:
    campaign = onlooker.campaign
    sections = [*pages_of(campaign).screen_sections(onlooker), _prizes(campaign)]
    height = slides.HEIGHT - slides.height_of(campaign.name, slides.NOTE_SIZE, CAMPAIGN_NAME_WIDTH)
    height -= max(sum(map(_announcement_height, texts)) for texts in announcements)
    clock_height = 0.0
    if clock := campaign.event_day.clock:
        label = f"{clock.label or 'Round clock'} · time is up"
        clock_height = CLOCK_HEIGHT + slides.height_of(label, slides.NOTE_SIZE, CLOCK_WIDTH)

    all_slides = []
    for section in sections:
        all_slides += slides.slides_of(section, height, clock_height)
    welcome = Section("Welcome", columns=[], rows=[], note="Games and standings appear here.")
    return all_slides or [Slide(welcome, rows=[])]


def _announcements_in_turn(campaign: Campaign) -> list[list[str]]:
    """As many as fit are shown together, and the rest take turns with them."""
    texts = [announcement.text for announcement in campaign.event_day.announcements]
    return slides.in_pages(texts, _announcement_height, MOST_ANNOUNCEMENT_HEIGHT) or [[]]


def _announcement_height(text: str) -> float:
    return slides.height_of(text, slides.ANNOUNCEMENT_SIZE, ANNOUNCEMENT_WIDTH)


def _prizes(campaign: Campaign) -> Section:
    rows = []
    for prize in prizes.announced_in(campaign):
        title = Cell(prize.title, prize.citation, is_brass=True)
        rows += [[title, Cell(", ".join(names))] for names in batches(prize.players, WINNERS_A_ROW)]
    return Section(AWARDS, [Column("Award", 45), Column("Won by", 55)], rows, is_revealed=True)


def _turn_to_what_is_new(
    all_slides: list[Slide], asked: dict[str, Any]
) -> tuple[int, dict[str, int]]:
    """The turn to show, and how many Outcomes and awards will then have been shown."""
    reveals = _slide_of_each_reveal(all_slides)
    shown = {}
    for kind, positions in reveals.items():
        # A screen that has just been opened gives no count, and nothing is new to it.
        count = asked.get(kind)
        shown[kind] = len(positions) if count is None else min(count, len(positions))
    for kind, positions in reveals.items():
        if shown[kind] < len(positions):
            turn = positions[shown[kind]]
            return turn, shown | {kind: sum(position <= turn for position in positions)}
    return asked.get("turn") or 0, shown


def _slide_of_each_reveal(all_slides: list[Slide]) -> dict[str, list[int]]:
    """For each Outcome and each award, the position of the slide that shows it."""
    reveals: dict[str, list[int]] = {"outcomes": [], "awards": []}
    for position, slide in enumerate(all_slides):
        if slide.section.is_revealed:
            kind = "awards" if slide.section.title == AWARDS else "outcomes"
            reveals[kind] += [position] * len(slide.rows)
    return reveals

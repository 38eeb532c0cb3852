"""The officer's Event day page, and the clock and announcements that players' pages poll for."""

import json
from collections.abc import Callable
from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from warledger.access import Actor, Role
from warledger.event_day.services import announcements, check_ins, clock, tables
from warledger.models import Campaign
from warledger.models.event_day import MOST_TABLES
from warledger.web.addresses import absolute_url
from warledger.web.fields import ListedName, NameField, PastedListField, name_field, number
from warledger.web.forms import ActionForm
from warledger.web.rendering import enter, page
from warledger.web.submission import Done, posted, submit, submit_button

USUAL_MINUTES = 180


class StartClockForm(ActionForm):
    minutes = number(1, clock.MOST_MINUTES, initial=USUAL_MINUTES)
    label = name_field(required=False, label="What it times", help_text="Such as Round 2.")


class AddTimeForm(ActionForm):
    minutes = number(
        -clock.MOST_MINUTES,
        clock.MOST_MINUTES,
        initial=5,
        label="Minutes to add",
        help_text="A negative number takes time off.",
    )


class AnnouncementForm(ActionForm):
    text = NameField(max_length=announcements.LENGTH, label="Announcement")


class TableNamesField(PastedListField):
    def check_numbers(self, listed: list[ListedName]) -> None:
        for table, entry in enumerate(listed, start=1):
            if entry.number not in (None, table):
                raise ValidationError(
                    f"“{entry.name:.40}” is numbered {entry.number}, but would be table {table}. "
                    "Name every table in order, from table 1."
                )


class TablesForm(ActionForm):
    names = TableNamesField(
        MOST_TABLES, label="Names of the tables", help_text="One to a line, from table 1."
    )
    first_shown = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, stored: tuple[str, ...]) -> None:
        self.stored = json.dumps(stored)
        super().__init__(data, initial={"names": stored, "first_shown": self.stored})

    def clean(self) -> None:
        if self.cleaned_data.pop("first_shown", "") not in ("", self.stored):
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["first_shown"] = self.stored
            raise ValidationError(
                "Someone has named the tables since this page was opened. "
                "Save again to replace their names with yours."
            )


def url_of(campaign: Campaign, section: str = "") -> str:
    return reverse("event-day", args=[campaign.pk], fragment=section or None)


def check_in_address(request: HttpRequest, campaign: Campaign) -> str:
    return absolute_url(request, reverse("check-in", args=[campaign.pk]))


def require_officer(request: HttpRequest, pk: UUID) -> Role:
    role = enter(request, pk)
    role.require_officer()
    return role


def event_day(request: HttpRequest, pk: UUID) -> HttpResponse:
    return _page(request, require_officer(request, pk))


def _page(request: HttpRequest, role: Role, **sent: ActionForm) -> HttpResponse:
    """`sent` is a form that is shown again with its errors."""
    campaign = role.campaign
    blank_forms = {
        "start_form": StartClockForm(auto_id="start_%s"),
        "add_form": AddTimeForm(auto_id="add_%s"),
        "announcement_form": AnnouncementForm(),
        "tables_form": TablesForm(None, campaign.event_day.tables),
    }
    return page(
        request,
        "event_day/day.html",
        role,
        day=campaign.event_day,
        attendance=check_ins.attendance(campaign),
        address=check_in_address(request, campaign),
        **blank_forms | sent,
    )


def _submit(
    request: HttpRequest, role: Role, form: ActionForm, service: Callable[..., Any], message: str
) -> HttpResponse | None:
    def act() -> Done:
        service(actor=Actor.of(request), campaign=role.campaign, **form.answers)
        return Done(url_of(role.campaign), message)

    return submit(request, form, act)


def _press(
    request: HttpRequest, pk: UUID, service: Callable[..., Any], message: str, **details: Any
) -> HttpResponse:
    campaign = require_officer(request, pk).campaign

    def act() -> Done:
        service(actor=Actor.of(request), campaign=campaign, **details)
        return Done(url_of(campaign), message)

    return submit_button(request, act, url_of(campaign))


def start_clock(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = require_officer(request, pk)
    form = StartClockForm(posted(request), auto_id="start_%s")
    done = _submit(request, role, form, clock.start, "The clock is running.")
    return done or _page(request, role, start_form=form)


def add_time(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = require_officer(request, pk)
    form = AddTimeForm(posted(request), auto_id="add_%s")
    done = _submit(request, role, form, clock.add_time, "The clock is changed.")
    return done or _page(request, role, add_form=form)


@require_POST
def pause_clock(request: HttpRequest, pk: UUID) -> HttpResponse:
    return _press(request, pk, clock.pause, "The clock is paused.")


@require_POST
def resume_clock(request: HttpRequest, pk: UUID) -> HttpResponse:
    return _press(request, pk, clock.resume, "The clock is running.")


@require_POST
def stop_clock(request: HttpRequest, pk: UUID) -> HttpResponse:
    # After a slip of the thumb, this is what the officer needs to start it again.
    running = enter(request, pk).campaign.event_day.clock
    left = f", with {running.time_left} left" if running else ""
    return _press(request, pk, clock.stop, f"The clock is stopped{left}.")


def announce(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = require_officer(request, pk)
    form = AnnouncementForm(posted(request))
    done = _submit(request, role, form, announcements.post, "Announced.")
    return done or _page(request, role, announcement_form=form)


@require_POST
def withdraw(request: HttpRequest, pk: UUID, announcement_id: UUID) -> HttpResponse:
    return _press(
        request, pk, announcements.withdraw, "Withdrawn.", announcement_id=announcement_id
    )


def name_tables(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = require_officer(request, pk)
    form = TablesForm(posted(request), role.campaign.event_day.tables)
    done = _submit(request, role, form, tables.name, "The tables’ names are saved.")
    return done or _page(request, role, tables_form=form)


@require_POST
def open_check_in(request: HttpRequest, pk: UUID) -> HttpResponse:
    return _press(request, pk, check_ins.set_open, "Check-in is open.", is_open=True)


@require_POST
def close_check_in(request: HttpRequest, pk: UUID) -> HttpResponse:
    return _press(request, pk, check_ins.set_open, "Check-in is closed.", is_open=False)


@login_not_required
@require_safe
def now(request: HttpRequest, pk: UUID) -> HttpResponse:
    announced = "announcements" in request.GET
    return page(request, "event_day/parts/now.html", enter(request, pk), announced=announced)

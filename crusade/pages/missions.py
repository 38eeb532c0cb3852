"""Choosing a battle's mission, and showing it."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from crusade.engine import missions
from crusade.engine.rules import Rules
from crusade.models import Battle, book_of, rules_of
from crusade.pages import lookups
from crusade.services.battles import score_sheets
from crusade.services.battles.missions import choose, may_pick
from crusade.services.battles.sides import require_taking_part, takes_part
from warledger.access import Actor, Role
from warledger.core.facts import Refused
from warledger.web.fields import Suggesting, name_field
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, submit

# No id has a space in it.
ROLL = "roll for it"


def mission_fields(rules: Rules) -> dict[str, forms.Field]:
    """A box for any mission's name, after a list of the book's if the campaign has one."""
    book = missions.of_book(rules.book)
    in_book = book.mission if book else {}
    house_missions = [mission.name for mission in rules.missions if mission.id not in in_book]
    typed = name_field(required=False, widget=Suggesting(house_missions))
    if book is None:
        return {"mission": typed}

    typed.label = "Or another mission, by name"
    listed = forms.ChoiceField(
        label="Mission",
        choices=[("", "Not chosen yet"), (ROLL, "Roll for it"), *_by_table(book)],
        required=False,
        help_text="The app’s roll stands. If you rolled at the table, pick that number.",
    )
    return {"listed_mission": listed, "mission": typed}


def _by_table(book: missions.MissionBook) -> list[tuple[str, list[tuple[str, str]]]]:
    groups = []
    for table in book.tables:
        options = [
            (mission.id, f"{mission.name} ({mission.faces_in_words})")
            for mission in book.on_table(table)
        ]
        groups.append((f"{table.name}: {table.sizes}", options))
    return groups


def with_mission(answers: dict[str, Any]) -> dict[str, Any]:
    """A form's answers, as the services take them."""
    answers = dict(answers)
    listed = answers.pop("listed_mission", "")
    if listed and answers["mission"]:
        message = "Use the list of missions or type a name, but not both."
        raise Refused.outright("mission-twice", message, "mission")
    if listed == ROLL:
        return answers | {"roll_mission": True}
    return answers | {"mission": answers["mission"] or listed}


class MissionForm(ActionForm):
    def __init__(self, data: Any, battle: Battle) -> None:
        super().__init__(data)
        self.fields |= mission_fields(rules_of(battle.campaign))
        if score_sheets.briefing_of(battle):
            self.initial["listed_mission"] = battle.mission_id
        else:
            self.initial["mission"] = battle.mission


def change(request: HttpRequest, pk: UUID) -> HttpResponse:
    battle, role = lookups.get_battle(request, pk)
    require_taking_part(role, battle)
    if battle.recorded and request.method == "GET":
        return redirect(battle)
    form = MissionForm(posted(request), battle)

    def save() -> Done:
        answers = with_mission(form.answers)
        chosen = choose(actor=Actor.of(request), battle=battle, **answers)
        return Done(battle.get_absolute_url(), announcement(chosen))

    return submit(request, form, save) or page(
        request, "forms/page.html", role, form=form, back=battle, title="The mission", submit="Save"
    )


def announcement(battle: Battle) -> str:
    if battle.mission_roll:
        return f"The app rolled {'; '.join(battle.mission_roll)}."
    return f"The mission is {battle.mission}." if battle.mission else "No mission is chosen."


def mission_context(role: Role, battle: Battle) -> dict[str, Any]:
    """What `crusade/parts/mission_of_battle.html` needs."""
    if not book_of(role.campaign):
        return {}
    briefing = score_sheets.briefing_of(battle)
    is_playing = role.may_write and takes_part(role, battle) and not battle.recorded
    return {
        "briefing": briefing,
        "has_score_sheet": briefing is not None and score_sheets.can_be_scored(battle),
        "may_pick_mission": is_playing and may_pick(role, battle),
    }

"""Flags stored in older words. tests/hosting restores whole backups that hold some."""

from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from crusade.models import BattleSide, OrderOfBattle

migration = import_module("crusade.migrations.0011_plain_flag_messages")


def test_stored_flags_are_reworded_but_the_names_in_them_are_not(club, force):
    name = "Who had a choice to make before fighting."
    force.fight(force.add(name=name, xp=6, owed=True))
    for row in [*OrderOfBattle.objects.all(), *BattleSide.objects.all()]:
        for flag in row.flags:
            if flag["rule"] == "choice-pending":
                flag["message"] = f"{name} had a choice to make before fighting."
        row.save()
    assert len(club.differences()) == 2

    migration.reword_flags(apps, SimpleNamespace(connection=connection))
    assert club.differences() == []

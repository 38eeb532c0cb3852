import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from warledger.core.bounds import MAX_FILE_BYTES
from warledger.rosters import Roster, RosterError, read_roster


class Command(BaseCommand):
    help = "Reads army lists and prints their units. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", dest="as_json", help="an object a line")
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")

    def handle(self, *, files: list[Path], as_json: bool, **options: Any) -> None:
        files = [path for pattern in files for path in matching(pattern)]
        failures = 0
        for path in files:
            try:
                with path.open("rb") as file:
                    roster = read_roster(file.read(MAX_FILE_BYTES + 1))
            except (OSError, RosterError) as error:
                failures += 1
                text = json.dumps({"error": str(error)}) if as_json else f"{path}: {error}"
            else:
                text = json.dumps(roster.as_json()) if as_json else describe(path, roster)
            self.stdout.write(text)
        if failures:
            raise CommandError(f"Could not read {failures} of {len(files)} files.")


def matching(pattern: Path) -> list[Path]:
    """Windows' shells leave `*.txt` for the program to expand."""
    if "*" not in pattern.name or "**" in pattern.name:
        return [pattern]
    return sorted(pattern.parent.glob(pattern.name)) or [pattern]


def describe(path: Path, roster: Roster) -> str:
    lines = [f"{path}: {', '.join(filter(None, [roster.faction, *roster.detachments]))}"]
    for unit in roster.units:
        enhancement = f", with {unit.enhancement.name}" if unit.enhancement else ""
        lines.append(f"{unit.points:>6}  {unit.name} × {unit.models}{enhancement}")
    lines.append(f"{sum(unit.points for unit in roster.units):>6}  in all")
    return "\n".join(lines + [f"Not read: {line}" for line in roster.unread])

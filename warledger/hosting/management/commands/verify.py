from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from pydantic import ValidationError

from warledger.hosting import startup
from warledger.hosting.management.base import DatabaseCommand
from warledger.ledger import verification
from warledger.ledger.game_facts import LaterFormat
from warledger.models import Campaign


class Command(DatabaseCommand):
    help = "Folds every ledger afresh, and fails if a stored row differs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--rebuild", action="store_true", help="make the rows match")

    def handle(self, *, rebuild: bool, **options: Any) -> None:
        startup.migrate()
        campaigns = list(Campaign.objects.filter(restoring_since=None))
        found = 0
        unreadable = []
        for campaign in campaigns:
            try:
                differences = verification.differences(campaign, rebuild=rebuild)
            except ValidationError as error:
                fault = error.errors()[0]
                where = ".".join(map(str, fault["loc"]))
                unreadable.append(f"{campaign} cannot be read, at {where}: {fault['msg']}.")
                continue
            except LaterFormat as refusal:
                raise CommandError(f"{campaign}: {refusal}") from refusal
            for difference in differences:
                self.stdout.write(f"{campaign}: {difference}")
            found += len(differences)
        if unreadable:
            raise CommandError(" ".join([*unreadable, "Restore a backup from before the damage."]))
        if found and not rebuild:
            raise CommandError(f"Differences: {found}. `verify --rebuild` applies the ledger.")
        self.stdout.write(f"Campaigns verified: {len(campaigns)}. Differences mended: {found}.")

from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError

from warledger.access import Actor
from warledger.hosting import startup
from warledger.hosting.management.base import DatabaseCommand
from warledger.models import Account
from warledger.people.services import accounts


class Command(DatabaseCommand):
    help = "Creates or updates an account that may create campaigns, and prints a new API token."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--password", help="without one, a new account can use only the API")
        parser.add_argument("--read-only", action="store_true", help="the token can change nothing")

    def handle(self, *, name: str, password: str | None, read_only: bool, **options: Any) -> None:
        startup.migrate()
        account = Account.objects.filter(username__iexact=name).first() or Account(username=name)
        account.may_create_campaigns = True
        if password or not account.pk:
            account.set_password(password or None)
        try:
            account.full_clean()
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error

        if account.pk:
            account.save()
        else:
            accounts.register(account=account)
        _, token = accounts.create_token(
            actor=Actor(account), name="Command line", read_only=read_only
        )
        kind = "read-only API token" if read_only else "API token"
        self.stdout.write(f"{account.username} may create campaigns. A new {kind}:\n{token}")

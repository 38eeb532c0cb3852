from django.contrib.staticfiles.management.commands import runserver

from warledger.hosting import startup


class Command(runserver.Command):
    """Django's development server, made ready as `serve` makes the real one."""

    def check_migrations(self) -> None:
        startup.migrate()

    def on_bind(self, server_port: int) -> None:
        super().on_bind(server_port)
        self.stdout.write(startup.first_account_notice(f"http://localhost:{server_port}"))
        self.stdout.flush()

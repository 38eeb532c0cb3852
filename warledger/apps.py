from typing import cast

from django.apps import AppConfig, apps


class WarledgerConfig(AppConfig):
    default = True
    name = "warledger"
    # Stored tables, migrations and backups are all named after this label.
    label = "campaigns"


class GameConfig(AppConfig):
    """A game's Django app. Its label is the `system` of its campaigns."""

    default = False
    officer_title: str

    @staticmethod
    def of(system: str) -> "GameConfig":
        return cast(GameConfig, apps.get_app_config(system))

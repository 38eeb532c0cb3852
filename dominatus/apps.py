from django.apps import AppConfig

from warledger.campaigns import games


class DominatusConfig(AppConfig):
    name = "dominatus"

    def ready(self) -> None:
        from dominatus.game import DominatusGame

        games.register(DominatusGame())

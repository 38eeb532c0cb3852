from django.apps import AppConfig

from warledger.campaigns import games


class CrusadeConfig(AppConfig):
    name = "crusade"

    def ready(self) -> None:
        from crusade.game import CrusadeGame

        games.register(CrusadeGame())

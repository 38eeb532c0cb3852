from warledger.apps import GameConfig


class CrusadeConfig(GameConfig):
    default = True
    name = "crusade"
    officer_title = "Crusade officer"

    def ready(self) -> None:
        from crusade.game import CrusadeGame
        from crusade.pages.game_pages import CrusadePages
        from warledger.campaigns import game_pages
        from warledger.ledger import games

        games.register(CrusadeGame())
        game_pages.register(self.label, CrusadePages())

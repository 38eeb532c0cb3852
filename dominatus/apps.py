from warledger.apps import GameConfig


class DominatusConfig(GameConfig):
    default = True
    name = "dominatus"
    officer_title = "Warmaster"

    def ready(self) -> None:
        from dominatus.game import DominatusGame
        from dominatus.pages.game_pages import DominatusPages
        from warledger.campaigns import game_pages
        from warledger.ledger import games

        games.register(DominatusGame())
        game_pages.register(self.label, DominatusPages())

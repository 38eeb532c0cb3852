"""Who plays whom, on one night or over a season."""

from crusade.engine.pairing.nights import Entrant, Game, History, Night
from crusade.engine.pairing.seasons import pair_season

__all__ = ["Entrant", "Game", "History", "Night", "pair_season"]

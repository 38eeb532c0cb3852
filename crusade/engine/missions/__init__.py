"""The missions of the campaign books. A book's are read when they are first asked for.

books.py   What a book's missions are, and how they score
rolls.py   Finds a mission by dice
sheet.py   The cells and sums of a mission's score sheet
"""

from crusade.engine.missions.books import Briefing, Mission, MissionBook, briefing, of_book
from crusade.engine.missions.rolls import RolledMission, roll

__all__ = ["Briefing", "Mission", "MissionBook", "RolledMission", "briefing", "of_book", "roll"]

"""What a pack's system is written with. docs/writing-a-pack.md is the guide.

system.py          The moments at which a rule can run
ask.py             Its questions, and answers.py their answers
battles.py         What it knows of a battle
handles.py         Its counters and trackers
verbs.py           Its effects
runner.py          Runs the rules of one moment, and gives its step
army_questions.py  The system that every pack has, for what Agendas ask of an army

The other modules hold the procedures that packs share, one subject each.
"""

from crusade.engine.state import Card, Force
from crusade.engine.tables import Needs, Perk, Record
from crusade.steps.ask import MOST_KILLS, Ask, NotAllowed
from crusade.steps.battles import Battle, Muster, battle_fought_by, last_battle
from crusade.steps.handles import Choice, Choices, Flag, Holder, Number, Post, Records
from crusade.steps.system import System
from crusade.steps.verbs import (
    Effects,
    end_perks,
    gain_rp,
    gain_xp,
    give_honour,
    give_keyword,
    give_scar,
    grant_perk,
    mark,
    owe_honours,
    raise_supply,
    remind,
    remove_unit,
    sit_out,
    spare,
    take_enhancement,
    take_honour,
    take_keyword,
    take_scar,
)

__all__ = [
    "MOST_KILLS",
    "Ask",
    "Battle",
    "Card",
    "Choice",
    "Choices",
    "Effects",
    "Flag",
    "Force",
    "Holder",
    "Muster",
    "Needs",
    "NotAllowed",
    "Number",
    "Perk",
    "Post",
    "Record",
    "Records",
    "System",
    "battle_fought_by",
    "end_perks",
    "gain_rp",
    "gain_xp",
    "give_honour",
    "give_keyword",
    "give_scar",
    "grant_perk",
    "last_battle",
    "mark",
    "owe_honours",
    "raise_supply",
    "remind",
    "remove_unit",
    "sit_out",
    "spare",
    "take_enhancement",
    "take_honour",
    "take_keyword",
    "take_scar",
]

"""The war that a Crusade's forces share: a book's alliances and phases, and the map.

fold.py         Folds the war's part of a story. Start here.
state.py        The war as a fold has it
alliances.py    A book's war as a fold has it, with the verbs that its system uses
system.py       What a book adds. The books' own are in `crusade.packs.wars`.
phases.py       Battles' scores, and a phase's beginning and end
territories.py  Who takes what, and what it pays
board.py        Tables and decisions, as pages show them
exchange.py     The facts that pass between the war and the forces
"""

"""One small army as each list builder writes it."""

HEADER = """\
+++++++++++++++++++++++++++++++
+ PLAYER NAME: Robin Example
+ FACTION KEYWORD: Xenos - Necrons
+ DETACHMENT: Awakened\xa0Dynasty (Command Protocols)
+ TOTAL ARMY POINTS: 345pts
+
+ WARLORD: Char2: Overlord
+ ENHANCEMENT: Veil of Darkness (on Char2: Overlord)
+ NUMBER OF UNITS: 3
+++++++++++++++++++++++++++++++

"""

GW = f"""{HEADER}CHARACTER

Overlord (105 pts)
• 1x Voidscythe
• Warlord
• Veil of Darkness (+20 pts)

BATTLELINE

Necron Warriors (90 pts)
• 10x Necron Warrior
    • 10x Gauss flayer
    • 10x Close combat weapon

OTHER DATASHEETS

Doomsday Ark (150 pts)
• 1x Doomsday cannon
• 2x Gauss flayer array
"""

WTC = f"""{HEADER}CHARACTER

Char1: 1x Overlord (105 pts)
1 with Voidscythe, Warlord
Enhancement: Veil of Darkness (+20 pts)

BATTLELINE

10x Necron Warriors (90 pts)
• 10x Necron Warrior
    10 with Gauss flayer, Close combat weapon

OTHER DATASHEETS

1x Doomsday Ark (150 pts)
1 with Doomsday cannon, 2x Gauss flayer array
"""

COMPACT = f"""{HEADER}Char1: 1x Overlord (105 pts): Warlord, Voidscythe

Enhancement: Veil of Darkness (+20 pts)
Leading Necron Warriors[1]
10x Necron Warriors (90 pts): 10 with Gauss flayer, Close combat weapon
  Attached to Overlord
1x Doomsday Ark (150 pts): Doomsday cannon, 2x Gauss flayer array
"""

MARKDOWN = """\
Xenos - Necrons - Dust - and more dust - [345 pts]

# ++ Army Roster ++ [345 pts]
## Configuration
Battle Size: Incursion (1000 Point limit)
Detachment: Awakened Dynasty

## Character [105 pts]
Overlord [105 pts]: Warlord, Veil of Darkness [20 pts], Voidscythe

## Battleline [90 pts]
Necron Warriors [90 pts]:
• 10x Warrior w/ gauss flayer: Gauss flayer, Close combat weapon

## Vehicle [150 pts]
Doomsday Ark [150 pts]: Doomsday cannon, 2x Gauss flayer array
"""

SHORT = """\
Overlord (105pts): Warlord, Veil of Darkness, Voidscythe

10x Necron Warriors (90pts)
Doomsday Ark (150pts): Doomsday cannon, 2x Gauss flayer array
"""

BATTLESCRIBE = """\
++ Army Roster (Xenos - Necrons) [345pts] ++

+ Configuration +

Detachment Choice: Awakened Dynasty

+ Character +

Overlord [105pts]: Veil of Darkness, Voidscythe, Warlord

+ Battleline +

Necron Warriors [90pts]
. Necron Warriors
. . 10x Necron Warrior: 10x Gauss flayer, 10x Close combat weapon

+ Vehicle +

Doomsday Ark [150pts]: Doomsday cannon, 2x Gauss flayer array

++ Total: [345pts] ++
"""

LISTFORGE = """\
Dust - Necrons - Awakened Dynasty (345 Points)

Character:
Overlord (105 pts)
  • Voidscythe
  • E: Veil of Darkness
  • Warlord

Battleline:
Necron Warriors (90 pts)
  • 10x Warrior w/ gauss flayer
    • 10x Gauss flayer
    • 10x Close combat weapon

Vehicle:
Doomsday Ark (150 pts)
  • Doomsday cannon
  • 2x Gauss flayer array
"""

WARORGAN = """\
Dust [345 points]
Necrons
Battle Size: Incursion (1000 point limit)

Detachments: Awakened Dynasty (2/2 Detachment Points)

Silent Court

  Overlord (105 points)
    • Warlord
    • Veil of Darkness [+20 points] and Voidscythe

  Necron Warriors (90 points)
    • 10 Necron Warriors with Gauss flayer and Close combat weapon

Vehicle

  Doomsday Ark (150 points)
    • Doomsday cannon and 2 Gauss flayer array
"""

# Each is put through every test in `test_texts.py`.
EXPORTS = {
    "GW": GW,
    "WTC": WTC,
    "WTC-compact": COMPACT,
    "Markdown": MARKDOWN,
    "short": SHORT,
    "BattleScribe": BATTLESCRIBE,
    "ListForge": LISTFORGE,
    "WarOrgan": WARORGAN,
}

"""One small army, written in each of the app's two styles."""

IOS = """\
Night Watch (1,015 Points)

Space Marines
Blood Angels
Liberator Assault Group
Strike Force (2,000 Points)

CHARACTERS

Captain (90 Points)
  • Warlord
  • 1x Bolt pistol
  • 1x Power fist
  • Enhancements: Heirloom of the Watch

BATTLELINE

Intercessor Squad (80 Points)
  • 1x Intercessor Sergeant
     ◦ 1x Bolt rifle
     ◦ 1x Power fist
  • 4x Intercessor
     ◦ 4x Bolt rifle

OTHER DATASHEETS

Lantern Guard (120 Points)
  • 1x Vigil Lamp
  • 1x Lantern Warden
     ◦ 1x Lantern pole
  • 2x Lantern Bearer
     ◦ 2x Lantern pole
     ◦ 2x Signal pistol

ALLIED UNITS

Vindicare Assassin (110 Points)
  • 1x Exitus pistol
  • 1x Exitus rifle

Exported with App Version: v1.30.0 (1), Data Version: v600
"""

ANDROID = """\
Night Watch (1015 points)

Space Marines
Blood Angels
Strike Force (2000 points)
Liberator Assault Group


CHARACTERS

Captain (90 points)
  • Warlord
  • 1x Bolt pistol
    1x Power fist
  • Enhancement: Heirloom of the Watch


BATTLELINE

Intercessor Squad (80 points)
  • 1x Intercessor Sergeant
    • 1x Bolt rifle
      1x Power fist
  • 4x Intercessor
    • 4x Bolt rifle


OTHER DATASHEETS

Lantern Guard (120 points)
  • 1x Vigil Lamp
  • 1x Lantern Warden
    • 1x Lantern pole
  • 2x Lantern Bearer
    • 2x Lantern pole
      2x Signal pistol


ALLIED UNITS

Vindicare Assassin (110 points)
  • 1x Exitus pistol
    1x Exitus rifle

Exported with App Version: v1.30.0 (70), Data Version: v600
"""


def export(body: str, faction: str = "Necrons") -> str:
    return f"Test (500 points)\n\n{faction}\nIncursion (1000 points)\n\n{body}"

"""The text export of the official Warhammer 40,000 app, 10th and 11th edition.

My list (155 points)
Necrons
Incursion (1000 points)
Awakened Dynasty
BATTLELINE
Immortals (70 points)
  • 5x Immortal
    ◦ 5x Gauss blaster
"""

from warledger.rosters.texts.formats.official_app.export import read

__all__ = ["read"]

"""The text export of the official Warhammer 40,000 app, 10th and 11th edition."""

from warledger.rosters.texts.official_app.export import read

__all__ = ["read"]

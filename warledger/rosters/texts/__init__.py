"""The text formats, told apart by their own marks."""

from warledger.rosters.official_app import read

__all__ = ["read"]

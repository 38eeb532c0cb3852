"""An illustrated campaign as a zip: its archive document, its pictures and a list of them."""

from warledger.pictures.zips.restoring import restoring
from warledger.pictures.zips.saving import save

__all__ = ["restoring", "save"]

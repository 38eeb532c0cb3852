from collections import Counter

from django import template

from vehicles.engine import loadouts
from vehicles.engine.charts import Vehicle, charts
from warledger.core.names import slugify

register = template.Library()


@register.filter
def mounts_in_words(vehicle: Vehicle) -> str:
    def named(mount: str) -> str:
        if loadouts.is_open(mount):
            return f"any {mount} weapon"
        known = all(slugify(name) in charts().weapon for name in mount.split("/"))
        return mount.replace("/", " or ") + ("" if known else " (no profile)")

    counted = Counter([*map(named, vehicle.mounts), *(f"{card} card" for card in vehicle.cards)])
    return ", ".join(f"{count} × {name}" if count > 1 else name for name, count in counted.items())

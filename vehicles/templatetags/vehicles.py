from collections import Counter

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from vehicles.engine.charts import Mount, Vehicle, Weapon, charts
from vehicles.engine.play import VehicleState

register = template.Library()


@register.simple_tag(takes_context=True)
def aid_link(
    context: template.Context, part: str, label: str, url_name: str, *url_args: str
) -> SafeString:
    url = reverse(url_name, args=url_args)
    current = "page" if context.get("part") == part else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, label)


@register.filter
def shots(weapon: Weapon) -> SafeString:
    """A weapon's dice, and how many times it rolls them."""
    html = format_html('<span class="dice">{}</span>', weapon.dice)
    if weapon.shots > 1:
        html = format_html("{} × {}", html, weapon.shots)
    if weapon.or_two_shots:
        html = format_html(
            '{}, or two shots of <span class="dice">{}</span>', html, weapon.or_two_shots
        )
    return html


@register.simple_tag
def loadout_in_words(vehicle: Vehicle, state: VehicleState) -> str:
    weapons = [weapon.mounted.name for weapon in state.weapons]
    return ", ".join([vehicle.name, *weapons, *state.equipment])


@register.filter
def mounts_in_words(vehicle: Vehicle) -> str:
    mounts = [_mount_in_words(mount) for mount in vehicle.mounts]
    cards = [f"{card} card" for card in vehicle.cards]
    counts = Counter(mounts + cards)
    return ", ".join(f"{count} × {name}" if count > 1 else name for name, count in counts.items())


def _mount_in_words(mount: Mount) -> str:
    if mount.is_open:
        return f"any {mount.grade} weapon"
    words = " or ".join(map(charts().weapon_name, mount.weapons))
    if all(weapon_id in charts().weapon for weapon_id in mount.weapons):
        return words
    return f"{words} (no profile)"

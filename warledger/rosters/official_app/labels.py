"""The app's own words in English, French, German and Spanish, and the lines made of them."""

import re
from dataclasses import dataclass

from warledger.rosters.names import fold


def _folded(*labels: str) -> frozenset[str]:
    return frozenset(map(fold, labels))


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


WARLORD = _folded("Warlord", "Seigneur de Guerre", "Kriegsherr", "Señor de la guerra")
BATTLE_SIZES = _folded(
    *("Combat Patrol", "Incursion", "Strike Force", "Onslaught"),
    *("Patrouille", "Force de Frappe", "Offensive"),
    *("Kampfpatrouille", "Einsatzverband", "Ansturm"),
    *("Patrulla", "Fuerza de Choque"),
)
DISPOSITIONS = _folded(
    "Take and Hold", "Disruption", "Purge the Foe", "Priority Assets", "Reconnaissance"
)

_HEADINGS = {
    "CHARACTER": _folded(
        *("Character", "Characters", "Personnage", "Personnages"),
        *("Charaktermodell", "Charaktermodelle", "Personaje", "Personajes"),
    ),
    "BATTLELINE": _folded("Battleline", "Ligne", "Linientruppen", "Línea de batalla"),
    "DEDICATED TRANSPORT": _folded(
        *("Dedicated Transport", "Dedicated Transports", "Transports Assignés"),
        *("Angeschlossene Transportfahrzeuge", "Transportes dedicados"),
    ),
    "": _folded(
        *("Other Datasheets", "Allied Units", "Attached Unit", "Attached Units"),
        *("Autres Fiches Techniques", "Unités Alliées", "Unité Attachée", "Unités Attachées"),
        *("Weitere Datenblätter", "Verbündete Einheiten"),
        *("Angeschlossene Einheit", "Angeschlossene Einheiten"),
        *("Otras hojas de datos", "Unidades aliadas", "Unidad adjunta", "Unidades adjuntas"),
    ),
}

ENHANCEMENT = _pattern(
    r"(?:Enhancements?|Optimisations?|Verbesserung(?:en)?|Mejoras?) ?: ?(?P<name>.+)"
)
UPGRADE = _pattern(r" ?\((?:Upgrade|Amélioration|Aufwertung|Mejora)\)")
ATTACHED_AS = _pattern(
    r"(?:Attached as|Attachée? en tant que|Angeschlossen als|Adjunt[ao] como) ?:"
    r"[^(]*(?:\((?P<role>[^()]*)\))?"
)
DISPOSITION = _pattern(r"(?:Force Dispositions?|Dispositions? des Forces) ?:.*")
DETACHMENTS = _pattern(
    r"(?P<names>.+) \(\d+ "
    r"(?:Detachment Points?|Points? de Détachement|Kontingentspunkte?|puntos? de destacamento)\)"
)
AND = _pattern(r" (?:and|et|und|y) ")
FOOTER = _pattern(r"(?:Exported with|Exporté avec|Exportiert mit|Exportad[ao] con) .*Versi[oó]n.*")
COUNTED = _pattern(r"(?P<count>[1-9]\d*) ?[x×] (?P<name>.+)")

_PRICED = _pattern(
    r"(?P<name>.*)\((?P<points>\d{1,3}(?:[,.'’ ]\d{3})+|\d+) ?"
    r"(?P<word>points?|punkte?|puntos?|pts)\)"
)


@dataclass(frozen=True)
class Priced:
    """A line such as `Boyz (85 points)`: a unit, the title or the battle size."""

    name: str
    points: int
    abbreviated: bool  # `pts`, which people and other list builders write and the app never does

    @property
    def is_battle_size(self) -> bool:
        return fold(self.name) in BATTLE_SIZES


def priced(text: str) -> Priced | None:
    if not (match := _PRICED.fullmatch(text)):
        return None
    points = int("".join(filter(str.isdecimal, match["points"])))
    return Priced(match["name"].strip(), points, match["word"].lower() == "pts")


def heading_keyword(text: str) -> str | None:
    """The keyword that a heading gives its units, "" if it gives none, None for other text."""
    if "(" in text:
        return None
    unnumbered = fold(re.sub(r"\d", "", text))
    return next((keyword for keyword, labels in _HEADINGS.items() if unnumbered in labels), None)

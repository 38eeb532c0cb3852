"""The words that list builders put around units, in every language that we know."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple, TypeVar

from warledger.datasheets.names import normalise

T = TypeVar("T")


class Label(Enum):
    """What stands before a colon."""

    FACTION = auto()
    DETACHMENT = auto()
    TOTAL = auto()
    LIST_NAME = auto()
    SETTING = auto()  # understood, and not kept
    WARLORD = auto()
    ENHANCEMENT = auto()
    WARGEAR = auto()
    MODELS = auto()
    NOTE = auto()
    ROLE = auto()  # in an attached unit
    LINK = auto()  # to another member of an attached unit
    RULES = auto()


class Labelled(NamedTuple):
    label: Label | None
    value: str  # the text after the label, or all of it if there is none


def _normalised(names: str) -> frozenset[str]:
    return frozenset(map(normalise, names.split(",")))


def _by_name(names_by_meaning: Mapping[T, str]) -> dict[str, T]:
    return {
        name: meaning for meaning, names in names_by_meaning.items() for name in _normalised(names)
    }


_LABELS = _by_name(
    {
        Label.FACTION: """
            Faction, Factions, Faction keyword, Faction keywords, Faction used, Factions used,
            Army, Army faction, Codex, Faction utilisée, Factions utilisées, Armée, Fraktion,
            Fraktionen, Armee, Facción, Facciones, Ejército, Fazione, Fazioni""",
        Label.DETACHMENT: """
            Detachment, Detachments, Detachment used, Detachments used, Detachment rule,
            Detachment rules, Detachment choice, Detatchment,
            Détachement, Détachements, Détachement utilisé,
            Détachements utilisés, Règle de détachement, Kontingent, Kontingente, Destacamento,
            Destacamentos, Distaccamento, Distaccamenti""",
        Label.TOTAL: """
            Total, Points, Pts, Cost, Total points, Total cost, Points total, Army points,
            Army total, List total, Grand total, Total army points, Points used, Subtotal,
            Points d'armée, Total des points, Total de points, Total de l'armée, Sous-total,
            Punkte, Gesamt, Gesamtpunkte, Summe, Puntos, Puntos totales, Punti, Totale""",
        Label.LIST_NAME: "List, List name, Army name, Roster, Roster name, Nom de la liste",
        Label.SETTING: """
            Battle size, Game size, Points limit, Point limit, Number of units, Units, Secondary,
            Disposition, Dispositions, Force Disposition, Force Dispositions, Detachment points,
            Leader/Support, Disposition des Forces, Dispositions des Forces, Nombre d'unités""",
        Label.WARLORD: """
            Warlord, Seigneur de Guerre, Kriegsherr, Señor de la guerra, Signore della Guerra,
            Condottiero, Generale, Senhor da Guerra, ウォーロード""",
        Label.ENHANCEMENT: """
            Enhancement, Enhancements, Army enhancements, Enh, E, Optimisation, Optimisations,
            Verbesserung, Verbesserungen, Mejora, Mejoras, Potenziamento, Potenziamenti, 強化""",
        Label.WARGEAR: """
            Wargear, Weapon, Weapons, Ranged, Melee, Ranged weapons, Melee weapons, Equipment,
            Gear, Loadout, Options, Upgrades, Selections, Armes, Armement, Équipement,
            Équipements, Waffen, Ausrüstung, Armas, Equipo, Armi, Equipaggiamento""",
        Label.MODELS: """
            Models, Model count, Size, Unit size, Composition, Unit composition, Figurines,
            Modelle, Miniaturas, Modelli""",
        Label.NOTE: "Note, Notes, Custom note, Custom notes",
        Label.ROLE: """
            Attached as, Attaché en tant que, Attachée en tant que, Angeschlossen als,
            Adjunto como, Adjunta como""",
        Label.LINK: """
            Leading, Leads, Leader, Led by, Support, Supports, Supporting, Supported by, Attached,
            Attachment, Attached to, Attached unit, Joined to, Joined by, Joins, Bodyguard,
            Embarked in, Transporting, Meneur, Mené par, Gardes du Corps, Attaché à, Attachée à""",
        Label.RULES: "Categories, Keywords, Rules, Profiles, Abilities",
    }
)

# The keywords that each heading gives the units under it.
_HEADINGS: dict[str, tuple[str, ...]] = _by_name(
    {
        ("CHARACTER",): """
            Character, Char, HQ, QG, Personnage, Charakter, Charaktere, Charaktermodell,
            Charaktermodelle, Personaje, Personaggio, Personaggi, キャラクター""",
        ("EPIC HERO", "CHARACTER"): """
            Epic Hero, Epic Heroes, Héros Épique, Epischer Held, Epische Helden, Héroe épico,
            Héroes épicos, Eroe Epico, Eroi Epici""",
        ("BATTLELINE",): """
            Battleline, Ligne, Linientruppen, Línea de batalla, Linea di Battaglia, バトルライン""",
        ("DEDICATED TRANSPORT",): """
            Dedicated Transport, Transport Assigné, Transports Assignés,
            Angeschlossene Transportfahrzeuge, Transportes dedicados, Trasporti Appositi""",
        ("INFANTRY",): "Infantry, Infanterie, Infantería, Fanteria",
        ("MOUNTED",): "Mounted, Monté, Beritten",
        ("BEAST",): "Beast, Bête, Bestien, Bestia",
        ("SWARM",): "Swarm, Nuée",
        ("MONSTER",): "Monster, Monstre, Monstruo, Mostri",
        ("VEHICLE",): "Vehicle, Véhicule, Fahrzeug, Fahrzeuge, Vehículo, Veicoli",
        ("AIRCRAFT",): "Aircraft, Aérodyne",
        ("FORTIFICATION",): "Fortification",
        (): """
            Other, Other Datasheet, Other unit, Unit, Allied Unit, Allies, Attached Unit,
            Attached Character, Unattached Unit, Group, Transport, Troops, Elite, Fast Attack,
            Heavy Support, Flyer, Lord of War, Lords of War, Autre, Autres Fiches Techniques,
            Unité, Unités Alliées, Unité Attachée, Unités Attachées, Weitere Datenblätter,
            Verbündete Einheiten, Angeschlossene Einheit, Angeschlossene Einheiten,
            Otras hojas de datos, Unidades aliadas, Unidad adjunta, Unidades adjuntas,
            Altre Schede Tecniche, Unità Alleate""",
    }
)

BATTLE_SIZE_NAMES = (
    *("Combat Patrol", "Incursion", "Strike Force", "Onslaught"),
    *("Patrouille", "Force de Frappe", "Offensive"),
    *("Kampfpatrouille", "Einsatzverband", "Ansturm"),
    *("Patrulla", "Incursión", "Fuerza de Choque", "Incursione", "Forza d'Attacco"),
)
BATTLE_SIZES = frozenset(map(normalise, BATTLE_SIZE_NAMES))
DISPOSITIONS = _normalised(
    "Take and Hold, Disruption, Purge the Foe, Priority Assets, Reconnaissance"
)

# These two are pieces of other patterns.
POINTS_WORDS = r"pts?|points?|punkte?|pkte?|puntos?|ptos?|punti|pontos?|ポイント"
MODELS_WORDS = r"models?|minis?|figs?|figurines?|modelle?|miniaturas?|modell[oi]"

AND = re.compile(r" (?:and|et|und|y|e) ", re.IGNORECASE)
# The end of `Symphonic Payload (Upgrade)`.
UPGRADE = re.compile(r" ?\((?:Upgrade|Amélioration|Aufwertung|Mejora)\)", re.IGNORECASE)

_DETACHMENT_WORDS = r"d[eé]tache?ment|kontingent|destacamento|distaccamento|デタッチメント"
# `(3 Detachment Points)`, `(3 Points de Détachement)` or `[2/3 DP]`.
DETACHMENT_POINTS = re.compile(
    r" ?[(\[]\d?(?: ?/ ?\d)? ?"
    rf"(?:DP|PD|[^()\[\]\d]{{0,12}}(?:{_DETACHMENT_WORDS})[^()\[\]]{{0,9}})"
    r"[)\]]",
    re.IGNORECASE,
)
FOOTER = re.compile(
    # Exported with App Version: v1.30.0
    r"(?:Exported with|Exporté avec|Exportiert mit|Exportad[ao] con|Esportat[ao] con) "
    r".*Versi[oó]n.*"
    # Created with BattleScribe
    r"|(?:Created|Exported|Generated|Made|Built) (?:with|by|using) "
    r"(?:BattleScribe|New ?Recruit|WarOrgan|List ?Forge|App Version).*",
    re.IGNORECASE,
)

# `Enhancement: Veil of Darkness`, but not `https://`.
_LABEL_AND_VALUE = re.compile(r"(?P<label>[^:]{1,50}):(?!//) ?(?P<value>.*)")
# `Leading Immortals`, but not a sentence that starts so.
_LINK_WITHOUT_COLON = re.compile(
    r"\W*(?:Leading|Supporting|Attached to|Led by|Supported by) (?P<unit>[A-Z].*[^.?!])"
)
# The end of `Attached Unit 2` or `Group B`.
_NUMBERING = re.compile(r"\d+|\b[A-Z]\b")
_BRACKETS_TO_SPACES = str.maketrans("()[]", "    ")
_LONGEST_HEADING = 100


def meaning(word: str) -> Label | None:
    """The label that a word such as `Enhancement` is, with no colon or value."""
    return _LABELS.get(normalise(word))


def labelled(text: str) -> Labelled:
    """A line such as `Enhancement: Veil of Darkness` as its label and its value."""
    match = _LABEL_AND_VALUE.fullmatch(text)
    if match and (label := meaning(match["label"])):
        return Labelled(label, match["value"])
    if match := _LINK_WITHOUT_COLON.fullmatch(text):
        return Labelled(Label.LINK, match["unit"])
    return Labelled(None, text)


def label_of(text: str) -> Label | None:
    return labelled(text).label


def is_warlord(text: str) -> bool:
    return meaning(text.translate(_BRACKETS_TO_SPACES)) is Label.WARLORD


def is_heading(text: str) -> bool:
    return heading_keywords(text) is not None


def heading_keywords(text: str) -> tuple[str, ...] | None:
    """What a heading, numbered or not, says of its units. None for other text."""
    if len(text) > _LONGEST_HEADING:
        return None
    key = normalise(_NUMBERING.sub("", text.removeprefix("[")))
    singular = key.removesuffix("s")
    return _HEADINGS.get(key, _HEADINGS.get(singular))

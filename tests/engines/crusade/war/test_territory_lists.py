import pytest

from crusade.engine.war import territory_lists


def links_in(text):
    listed = territory_lists.read(text, most=10)
    return {
        name: [listed.names[other] for other in listed.neighbours_of(key)]
        for key, name in listed.names.items()
    }


@pytest.mark.parametrize(
    "text",
    [
        "Docks: Hive-City, The Sump",
        "  1. Docks:Hive-City; The Sump;\n\n2) hive-city: DOCKS\r\n",
        "- Docks -> Hive-City, and The Sump",
        "Docks\tHive-City\tThe Sump\t\nThe Sump\t-",
        "• Docks – Hive-City\n• Docks ↔ The Sump\n---",
        "Docks\nHive-City - Docks - The Sump - The Sump",
    ],
)
def test_links_are_read_however_they_are_typed(text):
    assert links_in(text) == {
        "Docks": ["Hive-City", "The Sump"],
        "Hive-City": ["Docks"],
        "The Sump": ["Docks"],
    }


def test_commas_alone_link_nothing():
    assert links_in("Moon (dark, cold), Ash and Ember") == {
        "Moon (dark, cold)": [],
        "Ash and Ember": [],
    }


def test_reading_stops_once_there_are_too_many():
    listed = territory_lists.read("A: B\nC: D, E\nF", most=3)
    assert (len(listed.names), len(listed.links)) == (5, 1)


def test_no_break_spaces_from_a_web_page_are_spaces():
    typed = "1. Hive - Old Docks - Sump\nMoon: Hive, and Sump"
    pasted = typed.replace(" ", "\N{NO-BREAK SPACE}")
    assert territory_lists.read(pasted, most=10) == territory_lists.read(typed, most=10)

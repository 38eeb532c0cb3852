"""XML, JSON and zip files as they arrive: pasted, re-saved, damaged or wrong."""

import contextlib
import json
import struct
import zipfile
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rosters import pastes
from tests.rosters.tree_exports import (
    ARMY,
    EXPORTS,
    as_json,
    as_xml,
    force,
    model,
    pick,
    roster,
    zipped,
)
from warledger.core.bounds import MAX_UNPACKED_BYTES
from warledger.rosters import MAX_UNITS, RosterError, read_roster
from warledger.rosters.roster import MAX_DEPTH, MAX_NOTES, MAX_SELECTIONS
from warledger.rosters.trees.formats import FORMATS

XML = as_xml(ARMY)
JSON = as_json(ARMY)
ROSZ = zipped({"Another name.ros": XML})
xml_and_json = pytest.mark.parametrize("write", [as_xml, as_json])
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)

PASTES = pastes.OF_ANY_LIST | {
    "control characters": lambda text: text.replace("Overlord", "Over\0lord\ud800"),
}


@pytest.mark.parametrize("tree_format", FORMATS)
def test_every_format_has_an_export(tree_format):
    assert any(tree_format.MARK.search(export) for export in EXPORTS.values())


@pytest.mark.parametrize("name", EXPORTS)
@pytest.mark.parametrize("paste", PASTES)
def test_a_paste_reads_like_the_file(name, paste):
    assert read_roster(PASTES[paste](EXPORTS[name])) == read_roster(ROSZ)


@xml_and_json
def test_windows_1252_reads_like_the_file(write):
    text = write(ARMY).replace("Ahmès", "Ahmé’s")

    assert read_roster(text.encode("cp1252")) == read_roster(text)


@xml_and_json
def test_chatter_is_left_unread(write):
    chatter = ('My <roster> {"as promised"} <3', "Thoughts? :}")
    pasted = read_roster(f"{chatter[0]}\n```\n{write(ARMY)}\n```\n{chatter[1]}")

    assert pasted == replace(read_roster(ROSZ), unread=chatter)


def test_a_zip_made_by_hand_is_read():
    files = {"lists/": "", "lists/a.ROS": XML.encode("utf-16"), "__MACOSX/lists/._a.ros": "x"}

    assert read_roster(zipped(files, zipfile.ZIP_STORED)) == read_roster(XML)


ZIPPED_AGAIN = {
    "from a Mac's USB stick": {"a.ros": XML, "._a.ros": "x"},
    "on a Mac, then on Windows": {"Army\\a.ros": XML, "Army\\__MACOSX\\._a.ros": "x"},
    "in a folder": {"Army/": "", "Army/a.ros": XML, "Army/Thumbs.db": "x", "Army/a.txt": "x"},
    "renamed, by Finder": {"Army/": "", "Army/a.xml": XML, "Army/.DS_Store": "x"},
    "renamed, by Explorer": {"Army/a.xml": XML, "Army/Thumbs.db": "x", "Army/desktop.ini": "x"},
}


@pytest.mark.parametrize("case", ZIPPED_AGAIN)
def test_a_list_is_read_as_people_zip_it_again(case):
    assert read_roster(zipped(ZIPPED_AGAIN[case])) == read_roster(XML)


def patched(archive, offset, layout, value):
    """The archive with one field of its directory entry changed."""
    data = bytearray(archive)
    struct.pack_into(layout, data, data.rindex(b"PK\x01\x02") + offset, value)
    return bytes(data)


WRONG = {
    "cut XML": (XML[:-40], "cut short"),
    "cut JSON": (JSON[:-40], "cut short"),
    "cut zip": (ROSZ[:-40], "cut short"),
    "broken XML": (XML.replace("<forces>", "<forces"), "damaged at line"),
    "entities": ('<!DOCTYPE roster [<!ENTITY a "b">]><roster name="&a;"></roster>', "entities"),
    "deep XML": ("<roster>" + "<a>" * 9999 + "</roster>", "nested deeper"),
    "deep JSON": ('{"roster": {"forces": ' + "[" * 99_999, "nested deeper"),
    "many tags": ("<roster>" + "<a/>" * 1_500_000 + "</roster>", "XML tags"),
    "many selections": (as_json(roster(force(*[{}] * MAX_SELECTIONS))), "100,000 selections"),
    "encrypted": (patched(ROSZ, 8, "<H", 1), "encrypted"),
    "bzip2": (zipped({"a.ros": XML}, zipfile.ZIP_BZIP2), "unusual way"),
    "two in a zip": (zipped({"a.ros": XML, "b.ros": XML}), "more than one army list"),
    "two pasted": (JSON + XML, "more than one army list"),
    "zipped twice": (zipped({"a.rosz": ROSZ, "__MACOSX/._a.rosz": "x"}), "holds another"),
    "zipped JSON": (zipped({"a.json": JSON}), "Unzip it"),
    "other zip": (zipped({"a.txt": "Dear diary"}), "no BattleScribe roster"),
    "catalogue": ('<?xml version="1.0"?>\n<catalogue name="Orks"/>', "catalogue"),
    "zipped catalogue": (zipped({"a.cat": '<catalogue name="Orks"/>'}), "catalogue"),
    "spreadsheet": (zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""}), "spreadsheet"),
    "picture": (b"\x89PNG\r\n\x1a\n" + bytes(50), "picture"),
    "web page": ("<!DOCTYPE html><html></html>", "web page"),
    "other JSON": ('[{"name": "Overlord"}]', "no New Recruit army list"),
    "odd JSON": ('{"roster": {"forces": [1]}}', "“forces” are not as"),
    "no units": ('{"roster": {"forces": []}}', "no units"),
    "other game": (as_xml(ARMY | {"gameSystemName": "Age of Sigmar"}), "for Age of Sigmar"),
}


@pytest.mark.parametrize("case", WRONG)
def test_a_refusal_names_its_cause(case):
    source, cause = WRONG[case]
    with pytest.raises(RosterError, match=cause):
        read_roster(source)


def test_the_unpacked_size_is_measured_not_believed():
    large = zipped({"a.ros": b" " * (MAX_UNPACKED_BYTES + 1)})

    for archive in (large, patched(large, 24, "<I", 100)):
        with pytest.raises(RosterError, match="50 MB"):
            read_roster(archive)


@xml_and_json
def test_the_unit_limit(write):
    units = [model("Overlord", pts=85)] * MAX_UNITS

    assert len(read_roster(write(roster(force(*units)))).units) == MAX_UNITS
    with pytest.raises(RosterError, match="1,000 units"):
        read_roster(write(roster(force(*units), force(units[0]))))


@xml_and_json
def test_the_depth_limit(write):
    nested = model("Overlord", pts=85)
    for _ in range(MAX_DEPTH - 2):
        nested = pick("Box", nested)

    assert read_roster(write(roster(force(nested)))).units[0].points == 85
    with pytest.raises(RosterError, match=f"{MAX_DEPTH} levels"):
        read_roster(write(roster(force(pick("Box", nested)))))


@xml_and_json
def test_long_notes_are_cut_and_reported(write):
    army = read_roster(write(roster(force(model("Overlord", customNotes="x" * 2 * MAX_NOTES)))))

    assert army.units[0].notes == "x" * MAX_NOTES
    assert army.unread == ("Overlord: notes past the limit of 10,000 characters",)


@xml_and_json
@pytest.mark.parametrize("field", ["pts", "number"])
@pytest.mark.parametrize("value", [float("nan"), float("inf"), "1e999", -1, "many", 10**400])
def test_an_impossible_number_is_refused(write, field, value):
    with pytest.raises(RosterError, match="of Overlord is not a number from 0 to"):
        read_roster(write(roster(force(model("Overlord", **{field: value})))))


def assert_sound_or_refused(source):
    with contextlib.suppress(RosterError):
        army = read_roster(source)
        assert army.units
        assert army.points is None or 0 <= army.points <= 99_999
        texts = [army.name, army.faction, *army.detachments, *army.unread]
        for unit in army.units:
            assert 1 <= len(unit.name) <= 100
            assert 0 <= unit.points <= 99_999
            assert 1 <= unit.models <= 999
            texts += [unit.name, unit.custom_name, *unit.notes.split("\n")]
            texts += [*unit.wargear, *unit.keywords]
        assert "".join(texts).isprintable()


@seeded
@given(
    st.sampled_from([XML.encode(), JSON.encode(), ROSZ]),
    st.lists(st.tuples(st.integers(-150, 9999), st.binary(max_size=4)), min_size=1, max_size=3),
)
def test_damaged_bytes_give_a_sound_roster_or_a_roster_error(file, edits):
    data = bytearray(file)
    for position, patch in edits:
        start = position % len(data)
        data[start : start + (len(patch) or 9)] = patch
    assert_sound_or_refused(bytes(data))


def fields_of(node):
    for key, value in node.items():
        yield node, key
        if isinstance(value, list):
            for child in value:
                yield from fields_of(child)


WORDS = ["Experience Points", "Battle Scars", "Order of Battle", "(Heroic)", "model", "a\0\ud800"]
VALUES = st.sampled_from([*WORDS, None, True, [], [{}], {}, [[]]]) | st.floats() | st.text()


@seeded
@given(st.lists(st.tuples(st.integers(0, 999), VALUES), min_size=1, max_size=6))
def test_odd_values_give_a_sound_roster_or_a_roster_error(edits):
    document = json.loads(JSON)
    fields = list(fields_of(document["roster"]))
    for position, value in edits:
        node, key = fields[position % len(fields)]
        node[key] = value
    assert_sound_or_refused(json.dumps(document))

"""A sheet's bytes as a table, with no database."""

import io
import zipfile

import openpyxl
import pytest

from crusade.services.spreadsheets import columns
from warledger import spreadsheets
from warledger.spreadsheets import limits, workbooks

HEADER = ["Unit", "Points"]


def workbook(hidden=(), **tables):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tables.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def edited(data, old, new, part="xl/worksheets/sheet1.xml"):
    source = zipfile.ZipFile(io.BytesIO(data))
    assert old in source.read(part)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            xml = source.read(name)
            archive.writestr(name, xml.replace(old, new, 1) if name == part else xml)
    return file.getvalue()


@pytest.mark.parametrize(
    ("headings", "expected"),
    [
        ("Points value, Total XP, Number of models", ["Points", "XP", "Models"]),
        ("Cost (pts), Kill count, Experience (XP)", ["Points", "Kills", "XP"]),
        ("Total points, Pts", [None, "Points"]),
        ("Victory points, Supply (used), Total supply, Total", [None] * 4),
    ],
)
def test_a_heading_is_known_by_the_words_that_matter(headings, expected):
    assert columns.columns_of(headings.split(", ")) == expected


def test_a_hidden_sheet_is_skipped_and_named():
    data = workbook(["Old"], Now=[HEADER, ["Boyz", 85]], Old=[HEADER, ["Nobz", 105]])
    table = columns.read_table(data)
    assert [row.cells["Unit"] for row in table.rows] == ["Boyz"]
    assert table.unread == ["the hidden sheet “Old”"]


@pytest.mark.parametrize(
    ("stored", "cells", "holds"),
    [
        (b'"B2"><f>40+45</f><v/>', {}, "a formula with no stored value"),
        (b'"B2"><f>40+45</f><v>85</v>', {"Points": "85"}, ""),
        (b'"B2" t="str"><f>""</f><v></v>', {}, ""),
        (b'"B2" t="e"><f>1/0</f><v>#DIV/0!</v>', {}, "the error #DIV/0!"),
    ],
)
def test_a_formula_is_its_stored_value_or_is_named(stored, cells, holds):
    data = edited(workbook(Units=[HEADER, ["Boyz", 7]]), b'"B2" t="n"><v>7</v>', stored)
    (row,) = columns.read_table(data).rows
    assert row.cells == {"Unit": "Boyz", **cells}
    assert row.unreadable.get("Points", "").partition(".")[0] == holds


def test_what_xml_cannot_hold_is_left_out_of_a_workbook():
    data = spreadsheets.as_xlsx([["Unit", "Lore"], ["Boyz", "a\uffffb\ufffe\x01c\nd"]])
    assert columns.read_table(data).rows[0].cells["Lore"] == "abc\nd"


SMALL = workbook(Units=[HEADER, ["Boyz", 85]])


@pytest.mark.parametrize(
    ("part", "before", "padding", "times", "said"),
    [
        ("xl/styles.xml", b"</cellXfs>", b"<xf/>", workbooks.MAX_STYLES, "too large"),
        ("xl/worksheets/sheet1.xml", b"</row>", b"<c/>", workbooks.MAX_CELLS, "too large"),
        # These cells are not numbers, so parsing them first would give another error.
        ("xl/worksheets/sheet1.xml", b"</sheetData>", b"<row><c><v>x</v></c></row>", 6000, "5,000"),
        ("xl/worksheets/sheet1.xml", b"</sheetData>", b'<row r="999999999"/>', 1, "5,000"),
    ],
)
def test_a_workbook_past_a_limit_is_refused(part, before, padding, times, said):
    with pytest.raises(spreadsheets.SpreadsheetError, match=said):
        columns.read_table(edited(SMALL, before, padding * times + before, part))


def test_a_table_is_read_up_to_its_limit():
    text = b"Unit,Points\n" + b"Boyz,85\n" * limits.MAX_ROWS
    assert len(columns.read_table(text).rows) == limits.MAX_ROWS
    with pytest.raises(spreadsheets.SpreadsheetError, match="5,000 rows"):
        columns.read_table(text + b"Nobz,105\n")


def test_a_line_past_its_limit_is_refused_before_it_is_split():
    with pytest.raises(spreadsheets.SpreadsheetError, match="1,000,000 characters"):
        columns.read_table(b"Unit,Points\n" + b"," * (limits.MAX_LINE_LENGTH + 1))

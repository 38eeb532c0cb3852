import pytest

from warledger.core.text import decode

NAMES = ["Ahmès", "Ûthar the Destined", "Kâhl", "Señor", "Brôkhyr ‘Iron’ – 1", "Königsgarde • 2"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("name", NAMES)
def test_a_name_keeps_its_accents(name, encoding):
    for text in (f"Unit,Points\r\n{name},100\r\n", f"Unit;Points\n{name};95\n"):
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("name", ["钢冈伶哥钢", "Щъёж", '<meta charset="windows-1252">é'])
def test_valid_utf_8_is_utf_8(name):
    text = f'{{"counters": [{{"name": "{name}"}}]}}'
    assert decode(text.encode()) == text

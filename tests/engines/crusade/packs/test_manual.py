from tests.engines.crusade.packs import manual


def test_the_manual_has_the_table_that_the_data_gives():
    assert manual.table() in manual.PAGE.read_text(encoding="utf-8"), manual.__doc__

from pathlib import Path

from tests.hosting.conftest import new_database

# Release d95e14a, after `tests/crusade/every_rule.py` and a second season. It has no ids.
BACKUP = Path(__file__).with_name("backup-1-house-rules.gz")


def test_rows_stored_without_ids_verify_once_they_are_migrated(elsewhere):
    site = elsewhere(**new_database())
    site.run("restore", BACKUP)
    assert "Campaigns verified: 2. Differences mended: 0." in site.run("verify").stdout

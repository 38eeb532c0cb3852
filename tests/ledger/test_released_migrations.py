"""Installations have already run these, so a change needs a new migration."""

import hashlib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
RELEASED = {
    "crusade/migrations/0001_initial.py": "64639c43eea6117d",
    "crusade/migrations/0002_at_the_table.py": "d173ba28bdd8307e",
    "crusade/migrations/0003_card_history.py": "c211e5856a65b465",
    "dominatus/migrations/0001_initial.py": "cef3aa09c980c910",
    "dominatus/migrations/0002_at_the_table.py": "31c5279e03e2b34c",
    "vehicles/migrations/0001_initial.py": "c17968d2d9d0aa2f",
    "warledger/migrations/0001_initial.py": "553bf3ccadc0cb0b",
    "warledger/migrations/0002_tokens_and_cache.py": "f17af78d0130727f",
    "warledger/migrations/0003_the_club.py": "7866c95ec9001fee",
    "warledger/migrations/0004_entry_time.py": "b3ac2aca7b0a7dbe",
    "warledger/migrations/0005_secret_key.py": "c2f27df75caf4302",
}


@pytest.mark.parametrize("path", RELEASED)
def test_a_released_migration_is_never_edited(path):
    text = (ROOT / path).read_text(encoding="utf-8")
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == RELEASED[path]

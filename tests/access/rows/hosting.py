"""The host's page, and its backups."""

from tests.access.audiences import (
    ACCOUNTS,
    FORBIDDEN,
    HOST,
    READ_ONLY,
    WITH_ACCOUNTS,
    YES,
    each,
)
from tests.access.table import tables
from tests.world import BACKUP_CONTENT, store_a_backup

page, api = tables()

THE_HOST = ACCOUNTS | each(FORBIDDEN, *WITH_ACCOUNTS) | {HOST: YES}


def a_backup(world):
    store_a_backup()


page.get("host/", THE_HOST, shows="Free space")
page.post("host/back-up/", THE_HOST, stores=False)
page.get("host/backup/", THE_HOST, given=a_backup, shows=BACKUP_CONTENT)
api.get("host/status/", THE_HOST, shows="free_bytes")
api.post("host/back-up/", THE_HOST, stores=False)
api.get("host/backup/", THE_HOST | {READ_ONLY: FORBIDDEN}, given=a_backup, shows=BACKUP_CONTENT)

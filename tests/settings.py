"""The real settings, with a throwaway data folder and without what is slow on purpose."""

import atexit
import os
import shutil
import tempfile

os.environ["WARLEDGER_DATA"] = tempfile.mkdtemp(prefix="warledger-tests-")
os.environ["WARLEDGER_SECRET_KEY"] = "only for the tests"
atexit.register(shutil.rmtree, os.environ["WARLEDGER_DATA"], ignore_errors=True)

from warledger.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True
STATIC_ROOT = None

_database = DATABASES["default"]  # noqa: F405
if _database["ENGINE"].endswith("sqlite3"):
    # A file, as in production: threads that share an in-memory database do not lock like real ones.
    _database["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}  # noqa: F405
    _database["OPTIONS"]["init_command"] += "PRAGMA synchronous=OFF; PRAGMA temp_store=MEMORY;"
    # Each savepoint has a name of its own, and would push a query out of the default 128.
    _database["OPTIONS"]["cached_statements"] = 4_000

"""The settings of a real installation, with one more URL."""

from warledger.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmark.floor"
ALLOWED_HOSTS = ["testserver"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

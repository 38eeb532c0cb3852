import pytest
from django.core.exceptions import ImproperlyConfigured

from warledger.hosting import data_folder, environment

NAME = "WARLEDGER_EXAMPLE"


def flag(name):
    return environment.flag(name, False)


def number(name):
    return environment.number(name, 20)


@pytest.mark.parametrize(
    ("read", "value", "expected"),
    [
        (flag, "True ", True),
        (flag, "", False),
        (number, " 5 ", 5),
        (number, "", 20),
        (environment.hosts, "club.lan, bot.lan:9000,", ["club.lan", "bot.lan:9000"]),
        (environment.time_zone, "Europe/London ", "Europe/London"),
        (environment.time_zone, "", "UTC"),
        (environment.database, " ", {}),
    ],
)
def test_spaces_are_dropped_and_an_empty_variable_is_unset(monkeypatch, read, value, expected):
    monkeypatch.setenv(NAME, value)
    assert read(NAME) == expected


@pytest.mark.parametrize(
    ("read", "value"),
    [
        (flag, "ture"),
        (number, "200MB"),
        (number, "-1"),
        (number, "9999999"),
        (environment.hosts, "http://club.lan"),
        (environment.hosts, "club.lan bot.lan"),
        (environment.time_zone, "GMT Standard Time"),
        (environment.time_zone, "Europe"),
        (environment.time_zone, "../etc"),
        (environment.database, "secret"),
        (environment.database, "mysql://me:secret@host/name"),
        (environment.database, "postgres://me:secret@host:port/name"),
        (environment.database, "postgres://me:secret@host/"),
    ],
)
def test_a_malformed_value_is_refused_by_name_and_no_password_is_shown(monkeypatch, read, value):
    monkeypatch.setenv(NAME, value)
    with pytest.raises(ImproperlyConfigured, match=f"^{NAME} must") as refusal:
        read(NAME)
    assert "secret" not in str(refusal.value)


def test_an_unwritable_folder_is_refused(tmp_path, monkeypatch):
    def deny(*args, **kwargs):
        raise PermissionError(13, "Permission denied")

    # No mode stops root, who may be running the tests.
    monkeypatch.setattr("pathlib.Path.touch", deny)
    with pytest.raises(ImproperlyConfigured, match=r"\(Permission denied\): set WARLEDGER_DATA"):
        data_folder.prepare(tmp_path)

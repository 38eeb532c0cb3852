import pytest
from rest_framework.pagination import PageNumberPagination

from tests.clients import Api, refused
from tests.factories import AccountFactory
from warledger.ledger.discretion import WITHHELD


@pytest.mark.parametrize("path", ["log/", "entries/"])
def test_paging_misses_and_repeats_nothing_while_the_log_grows(club, force, monkeypatch, path):
    monkeypatch.setattr(PageNumberPagination, "page_size", 2)
    since = club.api.all(club.path + path)[-1]["sequence"]
    for name in ("Alpha", "Beta", "Gamma"):
        force.add(name=name)

    first = club.api.get(club.path + path, since=since)
    force.add(name="Delta")
    second = club.api.client.get(first["next"]).json()
    lines = first["results"] + second["results"]
    assert [line["summary"].split()[0] for line in lines] == ["Alpha", "Beta", "Gamma", "Delta"]
    assert club.api.all(club.path + path, since=lines[-1]["sequence"]) == []


def test_a_stranger_reads_no_reasons(club, force):
    club.api.patch(club.path, published=True)
    club.api.post(f"{force.path}adjustments/", requisition_points=1, reason="Hushhush")
    own = force.api.all(f"{club.path}log/")[-1]
    assert own["by"] == club.officer.name
    assert "Hushhush" in own["summary"]
    lines = Api(AccountFactory()).all(f"{club.path}log/")
    assert WITHHELD in lines[-1]["summary"]
    assert "Hushhush" not in str(lines)


@pytest.mark.parametrize("since", ["-1", "yesterday", str(10**30)])
def test_since_is_a_sequence_number(club, since):
    with refused(400):
        club.api.get(f"{club.path}log/", since=since)

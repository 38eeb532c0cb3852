from types import SimpleNamespace

import ifaddr

from tests.clients import text_of
from warledger.hosting import network


def test_the_routers_address_is_handed_out_first(monkeypatch):
    addresses = ["127.0.0.1", "172.17.0.1", "169.254.3.3", "10.8.0.2", "192.168.1.20"]
    ips = [ifaddr.IP(address, 24, "") for address in addresses] + [
        ifaddr.IP(("::1", 0, 0), 128, "")
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    assert network.names_for("0.0.0.0")[:-2] == ["192.168.1.20", "10.8.0.2", "172.17.0.1"]


def test_links_made_on_the_hosts_laptop_lead_phones_to_it(club, settings):
    settings.SITE_URL = "http://192.168.1.20:8000"
    club.api.post(f"{club.path}seats/", name="Player 1")
    slips = text_of(club.browser.get(f"/{club.path}players/print/", headers={"Host": "localhost"}))
    assert "http://192.168.1.20:8000/invitations/" in slips
    assert "localhost" not in slips


def test_the_site_can_go_on_a_home_screen(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert [client.get(icon["src"]).status_code for icon in icons] == [200, 200]

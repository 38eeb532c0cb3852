from tests.crusade.club import Club
from tests.posts.conftest import Resolver
from tests.posts.stand_in import listening
from warledger.models import Seat, Webhook
from warledger.posts import deliveries


def test_an_officer_adds_a_webhook_and_watches_its_test(live_server, phones, settings, monkeypatch):
    monkeypatch.setattr("warledger.posts.addresses.getaddrinfo", Resolver())
    settings.WEBHOOK_HOSTS = ["127.0.0.1"]
    club = Club()
    phone = phones(live_server.url, Seat.objects.get(is_chief=True).account)
    with listening() as stand_in:
        phone.open(f"/{club.path}desk/")
        phone.tap("Discord and webhooks")
        phone.choose("Kind", "Signed JSON")
        phone.fill("Address", stand_in.json_url)
        phone.tap("Add webhook")
        phone.sees("Its signing secret")
        phone.check("webhook")

        stand_in.script = [(410, {}, {})]
        phone.tap("Send a test")
        phone.sees("1 post is waiting")
        deliveries.send_due(Webhook.objects.get().pk)
        phone.sees("Switched off. Its address is gone or wrong")
        phone.tap("Webhooks")
        phone.check("webhooks")
        phone.tap("The desk")
        phone.sees("nothing is posted there")
        phone.check("dead-webhook")

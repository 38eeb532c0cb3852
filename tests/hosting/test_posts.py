from threading import Event

from tests.factories import PASSWORD
from tests.hosting.conftest import Remote, new_database
from tests.posts.stand_in import TOKEN, listening


def test_posts_survive_a_kill_and_an_outage_and_two_servers_send_each_once(elsewhere):
    site = elsewhere(WARLEDGER_WEBHOOK_HOSTS="127.0.0.1", **new_database())
    token = site.run("account", "host", "--password", PASSWORD).stdout.split()[-1]
    killed = Event()

    with listening() as slow, listening() as quick:
        slow.script = [lambda connection: killed.wait(60), (503, {}, {})]
        with site.serving() as server:
            api = Remote(server, token)
            campaign = api.post("campaigns/", name="War", system="crusade")["id"]

            def test_of(receiver):
                body = {"kind": "json", "url": receiver.json_url}
                webhook = api.post(f"campaigns/{campaign}/webhooks/", **body)
                return f"webhooks/{webhook['id']}/test/"

            slow_test = test_of(slow)
            api.post(slow_test)
            slow.await_requests(1)
            api.post(slow_test)
            api.post(test_of(quick))
            quick.await_requests(1)
            assert len(slow.requests) == 1
        killed.set()

        with site.serving("--workers", "2") as one, site.serving() as other:
            slow.await_requests(4)
            Remote(other, token).post(slow_test)
            slow.await_requests(5)

    ids = [request.headers["webhook-id"] for request in slow.requests]
    assert [ids.index(post_id) for post_id in ids] == [0, 0, 0, 3, 4]
    assert TOKEN not in server.log.read_text() + one.log.read_text() + other.log.read_text()

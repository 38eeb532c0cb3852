"""A new host's first screens, against a real `warledger serve`."""

import re

from playwright.sync_api import expect

from tests.servers import Installation


def test_a_new_host_sees_both_choices_and_reads_the_sample(phones, tmp_path):
    with Installation(tmp_path).serving() as server:
        host = phones(server.origin, scheme="light")
        host.open(re.search(r"http\S+/accounts/first/\S+", server.log.read_text())[0])
        host.sign_up("host")
        for choice in ("Start your campaign", "Look at a sample"):
            expect(host.page.get_by_text(choice)).to_be_in_viewport(ratio=1)
        host.check("first-run")

        host.tap("Look at a sample")
        host.tap("the map")
        host.sees("The Dry Docks")
        host.open("/")
        host.tap("The Karsk Reach")
        host.tap("The chronicle")
        host.check("sample-chronicle")
        host.tap("Dead Man’s Drop")
        host.tap("In the chronicle")
        expect(host.page.get_by_role("heading", name="Dead Man’s Drop")).to_be_in_viewport()

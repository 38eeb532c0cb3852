from playwright.sync_api import expect


def test_back_finds_a_form_as_it_was_typed(live_server, phones, force):
    phone = phones(live_server.url, force.row.seat.account)
    phone.open(f"/{force.path}edit/")
    phone.fill("Lore", "Sworn on the ridge.")
    key = phone.page.locator("main [name=request_key]").first
    first_key = key.input_value()
    phone.open("/missions/")
    phone.page.go_back()
    expect(phone.page.get_by_label("Lore")).to_have_value("Sworn on the ridge.")
    expect(key).to_have_value(first_key)

import pytest

pytestmark = pytest.mark.django_db(transaction=True)


def test_an_officer_switches_codexes_on_and_reads_one(phones, live_server, club):
    orks = club.force(name="Da Boyz", faction="Orks")
    orks.recruit("Warboss")
    orks.recruit("Beastboss")
    club.force(name="The Kin", faction="Homebrew")
    officer = phones(live_server.url, club.officer.account)
    officer.open("/campaigns/new/")
    officer.check("new-campaign-book")

    officer.open(f"/{club.path}rules/")
    officer.tap("Book and codexes")
    officer.tap("Change them")
    officer.tick("Play with codexes")
    officer.tap("Preview")
    officer.sees("Its player is asked")
    officer.check("codexes-preview")
    officer.tap("Apply")
    officer.sees("Set the trackers")
    officer.check("codexes-in-play")

    officer.tap("Read the rules")
    officer.page.locator("summary", has_text="Battle Traits").last.click()
    officer.check("rules-with-a-codex")
    officer.page.get_by_label("Search these rules").press_sequentially("bossloot")
    officer.lacks("Fatigued")
    officer.sees("Bestest Bossloot")
    officer.check("rules-found")

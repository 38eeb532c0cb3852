from crusade.packs import catalogue
from crusade.steps import gain_xp
from tests.crusade.club import Club
from tests.crusade.test_war_secrets import GOAL, keep_secrets
from tests.crusade.war import WarClub
from tests.news.channel import Channel, words
from warledger.ledger.writes import WriteOptions


def test_a_late_step_amends_its_battles_post(db, monkeypatch):
    def train(force, moment, ask):
        if ask.roll("training", "Training"):
            yield gain_xp(force.serving[0], 6, "Trained in secret")

    monkeypatch.setitem(catalogue.system_of("orks").rules, "after-battle", [train])
    club = Club(codexes=True)
    orks = club.force(name="Da Ladz", faction="Orks")
    boss = orks.recruit("Warboss")
    channel = Channel(club)
    orks.fight(boss)
    assert "Blooded" not in words(channel.read_one())

    orks.answer(training=[3])
    post = channel.read_one()
    assert (post.amends, post.news["correction"]) == (True, False)
    assert "is now Blooded" in words(post)
    assert "Trained" not in str(post.news)


def test_an_alliances_secrets_are_not_posted(db):
    club = WarClub("nachmund-gauntlet")
    club.guardian, rival, _ = club.enlist("Guardians", "Despoilers", "Marauders")
    club.war_path = f"{club.path}war/"
    club.declare()
    club.battle(club.guardian, rival)
    channel = Channel(club)

    keep_secrets(club)
    assert channel.read() == []
    club.battle(club.guardian, rival)
    news = str(channel.read_one().news)
    assert GOAL not in news
    assert "Hushhush" not in news

    club.end_phase(options=WriteOptions(override="Time is up"))
    assert "Hushhush" not in str(channel.read_one().news)

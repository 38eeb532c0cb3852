import pytest

from crusade.packs.leagues_of_votann import what_comes_next
from tests.engines.crusade.club import Club
from tests.engines.ledger import refused

RESOURCES = ("raw-minerals", "biomatter", "energy-sources", "galactic-intel")


@pytest.fixture
def force():
    return Club(codexes=True).force(faction="Leagues of Votann")


@pytest.fixture
def kahl(force):
    return force.recruit("Kâhl")


def stock(force):
    return [force.count(resource) for resource in RESOURCES]


def lead(force, kahl, *others, result="draw", **battle):
    force.fight(kahl, *others, warlord=kahl.id, result=result, **battle)


def fight_unled(force):
    """A draw with no Warlord gives no resources."""
    force.fight(force.add(), result="draw")


def build(force, *assets, upgraded=False):
    force.set(kindred_assets=assets, upgraded_assets=assets if upgraded else [])


def launch(force, goal="monopolise-site", **answers):
    force.buy("launch-an-expedition")
    force.answer(goal=goal, **answers)


def test_three_battles_buy_an_outpost_that_adds_to_the_next(force, kahl):
    scouts = [force.recruit("Hernkyn Pioneers"), force.recruit("Hernkyn Yaegirs")]
    prospectors = [unit.does(agendas={"prospecting": {"edge": 1}}) for unit in scouts]
    lead(force, kahl, *prospectors, result="win", points_limit=2000, agendas=["prospecting"])
    assert force.asked == ["resource", "amount", "rare"]
    force.answer(resource=4, amount=[2, 4], rare=3)
    lead(force, kahl, *prospectors, result="loss", agendas=["prospecting"])
    force.answer(resource=3, amount=4)
    force.buy("acquire-a-kindred-asset")
    assert stock(force) == [10, 0, 10, 10]
    lead(force, kahl, result="loss")
    force.answer(resource=1, amount=2)
    assert (stock(force), force.tracked("kindred-assets")) == ([50, 0, 10, 10], ["mining-outpost"])


def test_a_failed_asset_and_its_upgrade_stop_until_half_is_paid(force, kahl):
    outposts = ["mining-outpost", "second-mining-outpost", "third-mining-outpost"]
    build(force, *outposts, "trading-hub", upgraded=True)
    lead(force, kahl, result="loss")
    force.answer(resource=1, amount=1, failure=1, failed_asset=2)
    lead(force, kahl, points_limit=500)
    force.answer(resource=1, amount=1)
    assert force.count("raw-minerals") == 100 + 65
    with refused("not-allowed"):
        force.buy("reactivate-a-kindred-asset")
    force.set(energy_sources=15, galactic_intel=25)
    force.buy("reactivate-a-kindred-asset")
    assert (stock(force), force.tracked("inactive-assets")) == ([150, 0, 0, 0], [])


def test_one_asset_or_upgrade_is_bought_after_a_battle(force):
    build(force, "mining-outpost")
    force.set(raw_minerals=30, energy_sources=99, galactic_intel=50)
    fight_unled(force)
    force.buy("acquire-a-kindred-asset")
    force.answer(asset="upgrade-mining-outpost")
    assert (stock(force), force.tracked("upgraded-assets")) == ([30, 0, 49, 50], ["mining-outpost"])
    with refused("wrong-time"):
        force.buy("acquire-a-kindred-asset")


def test_assets_re_roll_for_a_rare_resource_and_its_kind(force, kahl):
    build(force, "scout-vessel", "implant-refinery", upgraded=True)
    lead(force, kahl, result="win")
    force.answer(
        resource=1,
        amount=1,
        rare=2,
        resource_scouted=True,
        resource_again=5,
        resource_chosen="biomatter",
        rare_again=6,
        rare_kind=3,
    )
    assert (stock(force), force.count("rare-energy-sources")) == ([0, 10, 0, 0], 1)


def test_the_fleet_and_the_fabricator_pay_after_a_battle(force, kahl):
    build(force, "pioneer-fleet", "biorecyc-fabricator", upgraded=True)
    lead(force, kahl)
    force.answer(yield_points=4, resource=3, amount=1, fleet_resource=4)
    assert (stock(force), kahl.xp) == ([0, 20, 10, 40], 2)
    force.buy("call-on-the-pioneer-fleet")
    force.answer(spent="galactic-intel")
    assert force.count("galactic-intel") == 20


def test_the_fane_adds_a_mark_and_xp_to_each(force):
    build(force, "fane-augmentation", upgraded=True)
    army = [force.add(), force.add()]
    force.fight(*(unit.does(marked=True) for unit in army), result="draw")
    assert [unit.xp for unit in army] == [5, 5]


def test_failed_tests_are_re_rolled_once(force, kahl):
    build(force, "implant-refinery")
    kahl.be_given("dour-survivalist")
    warriors = force.add()
    force.fight(kahl.falls(scar="fatigued"), warriors.falls(scar="fatigued"), result="draw")
    force.answer(dour_survivalist=1, implant_refinery=4)
    assert (kahl.scar_slugs, warriors.scar_slugs) == (["fatigued"], [])


def test_a_prophecy_and_a_debt_pay_xp_and_resources(force, kahl):
    scarred, fresh = force.add(), force.add()
    scarred.be_given("fatigued")
    reports = [scarred.does(kills=2), fresh.falls(scar="fatigued") | {"kills": 2}]
    lead(force, kahl, *reports, agendas=["yield-prophecy", "debt-to-be-paid"])
    force.answer(prophecy=["one-out"], rematch=True, resource=1, amount=1)
    assert (kahl.xp, scarred.xp, fresh.xp, stock(force)) == (3, 7, 1, [10, 20, 0, 20])


def test_an_exhaustive_pursuit_chooses_the_resource(force, kahl):
    searchers = [
        force.add().does(agendas={"exhaustive-pursuit": {"searched": 2}}) for _ in range(2)
    ]
    lead(force, kahl, *searchers, agendas=["exhaustive-pursuit"])
    force.answer(all_searched=True, amount=3, resource_chosen="biomatter")
    assert stock(force) == [0, 30, 20, 0]


def test_backing_is_paid_in_any_mix(force):
    force.set(raw_minerals=40, biomatter=20, galactic_intel=10)
    launch(force, backing="high-investment", pay_biomatter=15)
    assert (stock(force), force.count("expedition-length")) == ([0, 5, 0, 5], 7)


def test_a_contract_counts_what_was_gained_and_a_goal_upgrades_an_asset(force, kahl):
    build(force, "mining-outpost")
    launch(force, contract=["extraction-minerals"])
    for _ in range(3):
        lead(force, kahl, result="win")
        force.answer(resource=1, amount=1, rare=1)
    force.set(raw_minerals=0)
    force.buy("end-the-expedition")
    force.answer(convert=True)
    assert (kahl.xp, force.count("raw-minerals")) == (6, 50 + 30)
    assert force.tracked("votann-badges") == ["exemplary-hero"]


def test_an_expedition_at_full_length_ends_before_the_next_battle(force, kahl):
    launch(force, contract=["exploration-intelligence"])
    for _ in range(5):
        fight_unled(force)
    lead(force, kahl)
    force.answer(resource=5, amount=3)
    assert (force.tracked("guild-penalty"), stock(force)) == ("mapping", [0, 0, 0, 20])
    launch(force)
    fight_unled(force)
    force.buy("end-the-expedition")
    assert "guild-penalty" not in force.trackers


@pytest.mark.parametrize(
    ("guild", "barred"), [("mining", "guild-patronage"), ("science", "acquire-a-kindred-asset")]
)
def test_a_guild_bars_a_purchase(force, guild, barred):
    build(force, "trading-hub")
    force.set(guild_penalty=guild, biomatter=100, energy_sources=100)
    fight_unled(force)
    with refused("not-allowed"):
        force.buy(barred)


def test_prospecting_earns_an_outpost_and_xp_completes_new_horizons(force, kahl):
    launch(force, "farstryd-exploration", contract=["exploration-new-horizons"])
    prospectors = force.add().does(agendas={"prospecting": {"edge": 1}}, bonus_xp=6)
    for _ in range(3):
        force.fight(prospectors, result="draw", agendas=["prospecting"])
    force.buy("end-the-expedition")
    force.answer(fees=["raw-minerals", "biomatter"])
    assert stock(force) == [45, 25, 0, 0]


def test_three_harvests_double_a_resource(force):
    launch(force, "resource-reallocation")
    for _ in range(3):
        force.fight(force.add().does(kills=3), result="draw")
        force.buy("red-handed-harvest")
        force.answer(opponent="energy-sources", harvest=[4, 5, 6])
    force.buy("end-the-expedition")
    force.answer(doubled="energy-sources")
    assert stock(force) == [0, 0, 120, 0]


def test_a_harvest_from_an_unlisted_faction_counts_but_gives_nothing(force):
    launch(force, "resource-reallocation")
    force.fight(force.add().does(kills=3), result="draw")
    force.buy("red-handed-harvest")
    force.answer(opponent="other")
    assert (stock(force), force.count("goal-progress")) == ([0, 0, 0, 0], 1)


def test_a_rare_find_completes_a_contract_and_extends_the_expedition(force):
    build(force, "scout-vessel", upgraded=True)
    launch(force, contract=["research-emergent-field"])
    force.fight(force.add())
    force.answer(rare=6, rare_kind=2)
    force.buy("extend-the-expedition")
    assert (force.count("expedition-length"), force.count("rare-biomatter")) == (6, 0)
    force.buy("end-the-expedition")
    force.answer(fee="galactic-intel")
    assert stock(force) == [0, 0, 0, 50]


def test_an_upgraded_hub_trades_twice_after_a_battle(force):
    build(force, "trading-hub", upgraded=True)
    force.set(biomatter=60, rare_galactic_intel=2)
    fight_unled(force)
    force.buy("guild-patronage")
    force.answer(trade="swap", gained="raw-minerals")
    force.buy("guild-patronage")
    force.answer(trade="cash")
    with refused("not-allowed"):
        force.buy("guild-patronage")
    fight_unled(force)
    force.buy("guild-patronage")
    force.answer(trade="gamble", rare_kind=2)
    assert (stock(force), force.count("rare-biomatter")) == ([50, 0, 0, 50], 1)


def test_a_field_test_is_cheap_once_and_lasts_one_battle(force):
    build(force, "evaluation-vault")
    first, second = force.add(), force.add()
    assert force.buy("field-testing", first).price == 1
    force.answer(modification="roll", modifications=[2, 2], modifications_2=[1, 2])
    assert force.buy("field-testing", second).price == 2
    force.answer(modification=force.rules.weapon_modifications[0].id)
    assert first.crusade_points == 1
    force.fight(first, second, result="draw")
    assert (first.crusade_points, first.trackers) == (0, {})


def test_the_ancestors_pay_for_each_honour(force):
    kahl = force.recruit("Kâhl", xp=16)
    kahl.be_given("grim-demeanour", "grey-crest")
    heir = force.add()
    force.fight(kahl.falls(scar="fatigued"), result="draw")
    force.buy("returned-to-the-ancestors", kahl)
    force.answer(biomatter=1, raw_minerals=2, galactic_intel=3, galactic_intel_2=4)
    assert (kahl.removed, heir.xp, stock(force)) == (True, 2, [10, 5, 0, 35])


def test_the_outlook_names_the_next_move(force):
    assert "Launch an expedition" in next(what_comes_next(force.state))
    launch(force)
    force.set(goal_progress=3)
    assert "goal is met" in next(what_comes_next(force.state))
    force.set(expedition_battles=5, biomatter=100, energy_sources=100)
    to_buy, to_end = what_comes_next(force.state)
    assert "Implant Refinery" in to_buy
    assert "run its length" in to_end

import pytest

from crusade.engine import muster, orders
from crusade.engine.tables import Record
from crusade.packs.emperors_children.ingredients import EXOTICS
from tests.engines.crusade.club import Club
from tests.engines.ledger import refused


@pytest.fixture
def force():
    return Club(codexes=True).force(faction="Emperor’s Children")


@pytest.fixture
def lord(force):
    return force.recruit("Lord Exultant")


def stash(force):
    return {row.name: row.number("doses") for row in force.tracked("elixir-stash")}


def common_and_rare(force):
    return force.count("common-ingredients"), force.count("rare-ingredients")


def exotics(force):
    return {exotic.id: force.count(exotic.id) for exotic in EXOTICS if force.count(exotic.id)}


def fight(force, *army, side=None, **answers):
    """With no elixir, and by default with rolls that gather nothing."""
    force.fight(*army, **side or {})
    force.answer(**{"common": 1, "rare": 1} | answers)


def test_a_first_battle_on_anfrak_silk_and_a_barter(force, lord):
    tormentors = force.recruit("Tormentors")
    assert stash(force) == {"Anfrak Silk": 1}
    force.muster(lord, tormentors)
    force.answer(elixirs=["anfrak-silk"])
    assert muster.crusade_points(force.state, [lord.state, tormentors.state]) == 1

    despair = {"draught-of-despair": {"shocked": 2}}
    force.fight(lord, tormentors.does(agendas=despair), agendas=list(despair))
    force.answer(shocked=3, common=2, rare=5)
    assert (common_and_rare(force), exotics(force), tormentors.xp) == ((2, 2), {}, 5)

    force.buy("soul-barter")
    force.answer(bartered=2)
    assert (common_and_rare(force), stash(force), force.perks) == ((4, 2), {"Anfrak Silk": 0}, [])


def test_an_elixir_cannot_be_equipped_twice_running(force, lord):
    names = ("Anfrak Silk", "Quail", "Sanctus Vi", "Xylocil")
    force.set(elixir_stash=[Record(name=name, values={"doses": 2}) for name in names])
    sorcerer = force.recruit("Sorcerer")
    force.muster(lord, sorcerer)
    force.answer(elixirs=["anfrak-silk", "quail", "sanctus-vi"], sanctus_vi_bearer=sorcerer)
    assert [row.unit for row in force.tracked("elixir-bearers")] == [sorcerer.id]
    assert muster.crusade_points(force.state, [lord.state]) == 2
    fight(force, lord, sorcerer)

    force.muster(lord)
    assert [option.slug for option in force.questions[0].options] == ["xylocil"]
    force.answer()
    fight(force, lord)
    force.muster(lord)
    assert len(force.questions[0].options) == 4


def test_a_recipe_offers_only_the_ways_that_the_stash_can_pay(force, lord):
    with refused("not-allowed"):
        force.buy("craft-an-elixir")
    force.set(rare_ingredients=2, distillate_of_hatred=1, dilution_of_false_hope=1)
    force.buy("craft-an-elixir")
    force.answer(elixir="thrynicine")
    assert [option.label for option in force.questions[0].options] == [
        "2 Rare and 1 Dilution of False Hope",
        "1 Distillate of Hatred and 1 Rare",
        "1 Distillate of Hatred and 1 Dilution of False Hope",
    ]
    force.answer(ingredients="1-distillate-of-hatred-and-1-rare")
    assert (common_and_rare(force), exotics(force)) == ((0, 1), {"dilution-of-false-hope": 1})
    assert stash(force)["Thrynicine"] == 1


def test_what_passes_a_typed_limit_is_lost(force, lord):
    force.buy("set-the-stash-limits")
    force.answer(common_limit=2, army_limit=1)
    fight(force, lord, common=4, plenty=3, rare=5)
    assert common_and_rare(force) == (2, 1)
    force.buy("craft-an-elixir")
    assert "anfrak-silk" not in [option.slug for option in force.questions[0].options]


def test_a_force_with_no_character_gathers_nothing(force):
    force.fight(force.recruit("Tormentors"), agendas=["draught-of-despair"])
    force.answer(shocked=6)
    assert (common_and_rare(force), exotics(force), force.open_steps) == ((0, 0), {}, [])


@pytest.mark.parametrize(("rounds", "rare"), [(2, 0), (3, 1)])
def test_six_xp_from_the_canvas_adds_3_to_the_rare_roll(force, lord, rounds, rare):
    agenda = "adorn-the-canvas-eclectic"
    army = [
        lord.does(agendas={agenda: {"objectives": 5}}),
        force.recruit("Infractors").does(agendas={agenda: {"kills": rounds}}),
    ]
    fight(force, *army, side={"agendas": [agenda], "result": "loss"}, rare=3)
    assert common_and_rare(force) == (0, rare)


def test_the_symphony_pays_for_three_kills_and_for_space_marines(force, lord):
    symphony = {"symphony-of-pain-and-hate": {"avenged": 3}}
    fight(force, lord.does(agendas=symphony), side={"agendas": list(symphony)}, hated=True)
    assert (common_and_rare(force), exotics(force)) == ((0, 1), {"distillate-of-hatred": 1})


def test_feeding_the_addiction_pays_for_each_kind_of_victim(force, lord):
    fight(
        force,
        lord.does(kills=6),
        side={"agendas": ["feeding-the-addiction"]},
        harvest_dilution_of_false_hope=["rare-ingredients"],
        harvest_extract_of_xeno_matter=["extract-of-xeno-matter"],
        glut=2,
    )
    assert (common_and_rare(force), exotics(force)) == ((2, 1), {"extract-of-xeno-matter": 1})


def test_honours_bring_home_every_exotic_ingredient(force, lord):
    trophies = ["betentacled-limbs", "razor-claws", "endless-grin", "blissgiver", "dark-majesty"]
    trophies += ["unbound-hubris", "favoured-of-slaanesh"]
    lord.be_given(*trophies, "master-of-elixirs")
    fight(force, lord.does(kills=1), master_of_elixirs=3, **dict.fromkeys(trophies, True))
    assert exotics(force) == {exotic.id: 1 for exotic in EXOTICS}
    assert (common_and_rare(force), lord.times_marked) == ((1, 1), 1)


def test_a_covetous_warlord_has_one_more_agenda(force, lord):
    lord.be_given("covetous-paragon")
    usual = orders.agendas_allowed(force.state, [lord.state], ())
    force.muster(lord, warlord=lord)
    force.answer()
    assert orders.agendas_allowed(force.state, [lord.state], ()) == usual + 1


def test_soul_barter_trades_up(force, lord):
    fight(force, lord)
    force.set(common_ingredients=3, essence_of_fear=2)
    force.buy("soul-barter")
    force.answer(deal="rare")
    force.buy("soul-barter")
    force.answer(deal="exotic", wanted="distillate-of-hatred")
    assert (common_and_rare(force), exotics(force)) == ((0, 1), {"distillate-of-hatred": 1})


@pytest.mark.parametrize(
    ("answers", "outcome"),
    [
        ({"excess": 1}, ("Chaos Spawn", [], ["fatigued"])),
        ({"excess": 2, "boon": [2, 2]}, ("Lord Exultant", ["silver-skin"], [])),
    ],
)
def test_excess_of_boons_gambles_with_a_new_scar(force, lord, answers, outcome):
    fight(force, lord.falls(scar="fatigued"))
    force.buy("excess-of-boons", lord)
    force.answer(**answers)
    assert (lord.profile.datasheet, lord.honour_slugs, lord.scar_slugs) == outcome


def test_three_boons_and_a_new_rank_make_a_daemon_prince(force):
    lord = force.recruit("Lord Exultant", xp=30)
    lord.be_given("silver-skin", "fickle-speed", "odious-grace", "fatigued")
    fight(force, lord)
    force.buy("perfect-ascension", lord)
    force.answer(datasheet="daemon-prince-of-slaanesh-with-wings-1")
    assert (lord.has("DAEMON"), lord.crusade_points) == (True, 3)


def test_dark_patronage_adds_a_trait_and_cheapens_legendary_veterans(force):
    squad = force.recruit("Infractors", xp=30)
    squad.be_given("faultless-duellists", "fatigued")
    force.buy("dark-patronage", squad)
    force.answer(datasheet="flawless-blades-3", trait_table="emperors-children-infantry")
    force.answer(trait_roll=2)
    assert (squad.honour_slugs, squad.pending_honours) == (["flawless-perfection"], 1)
    assert squad.scar_slugs == ["fatigued"]
    assert force.buy("legendary-veterans", squad).price == 1


def test_perfection_is_one_trait_outside_the_slots_from_71_xp(force):
    lord = force.recruit("Lord Exultant", xp=70)
    with refused("not-allowed"):
        force.buy("perfection-personified", lord)
    lord.adjust(xp=1)
    force.buy("perfection-personified", lord)
    force.answer(trait_table="emperors-children-character", trait_roll=1)
    assert (lord.honours, lord.honour_slugs) == ([], ["unbound-hubris"])
    with refused("not-eligible"):
        force.buy("perfection-personified", lord)


def test_three_wins_three_elixirs_and_a_boon_earn_a_badge(force):
    lord = force.recruit("Lord Exultant", xp=6, owed=True)
    force.buy("roll-for-a-boon-of-slaanesh", lord)
    force.answer(boon=[1, 1])
    for _ in range(3):
        fight(force, lord)
    force.set(common_ingredients=3, rare_ingredients=3)
    for elixir in ("quail", "xylocil", "salviqine-tears"):
        assert force.tracked("emperors-children-badges") == []
        force.buy("craft-an-elixir")
        force.answer(elixir=elixir)
    assert force.tracked("emperors-children-badges") == ["seeker-of-sensation"]

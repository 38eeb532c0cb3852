import re

import pytest

from crusade import sample
from crusade.models import BattleSide, CrusadeCard, war_of
from crusade.services.fixtures import upcoming
from tests.clients import Api
from tests.factories import AccountFactory
from tests.tabs import Tab
from warledger.campaigns.services import samples
from warledger.ledger import verification
from warledger.models import Campaign


def test_the_crusade_sample_is_played_once_and_belongs_to_the_first_account(db):
    samples.load_once()
    campaign = Campaign.objects.get(name__contains="Karsk")
    Api(AccountFactory()).delete(f"campaigns/{campaign.pk}/")
    samples.load_once()
    assert not Campaign.objects.filter(name__contains="Karsk").exists()


def test_the_sample_shows_a_whole_season_and_breaks_no_rule(db, client):
    campaign = sample.play()
    forces = campaign.forces.all()
    assert verification.differences(campaign) == []
    assert [force.flags for force in forces] == [[]] * 6
    assert len({force.colour for force in forces}) == 6

    cards = CrusadeCard.objects.all()
    kinds = {honour["kind"] for card in cards for honour in card.honours}
    assert kinds == {"trait", "weapon-modification", "relic"}
    assert all(card.lore for card in cards)
    assert any(card.pending_honours for card in cards)
    assert [card.name for card in cards if card.fate] == ["Smoke Eaters"]
    assert all(side.story for side in BattleSide.objects.filter(reported=True))

    campaign.refresh_from_db()
    chronicle, force, battle = re.findall(r"\]\((.+?)\)", campaign.briefing)
    assert "Smoke Eaters fell, lost for good" in Tab(client, chronicle).text
    assert "Old Cinder" in Tab(client, force).text
    assert "Under way" in Tab(client, battle).text


def test_the_second_sample_shows_each_armys_system_under_way(db):
    campaign = sample.play(sample.WITH_CODEXES)
    forces = {force.codex: force for force in campaign.forces.all()}
    assert verification.differences(campaign) == []
    assert [(force.flags, force.steps_open) for force in forces.values()] == [([], 0)] * 4
    assert forces["orks"].counters["stompin-points"] == 12
    assert forces["space-marines"].counters["honour-points"] == 2 + 4 + 1
    assert forces["tyranids"].trackers["devouring-stage"] == {"options": ["predation"]}
    assert forces["necrons"].counters["awakening-points"] == 1

    war = war_of(campaign)
    assert (war.phase, [one["scores"]["strategic-points"] for one in war.alliances]) == (
        2,
        [0, 1, 0],
    )
    assert [force.territory_points for force in forces.values()] == [2, 3, 2, 1]
    assert len(upcoming(campaign, forces.values(), 10)) == 4


@pytest.mark.parametrize("files", [sample.ON_THE_CLUB_TABLES, sample.WITH_CODEXES])
def test_every_loss_in_the_script_is_between_units_that_were_there(files):
    season = sample.script.read(*files)
    armies = {force.name: {unit.name for unit in force.units} for force in season.forces}
    for chapter in season.chapters:
        for battle in chapter.battles:
            for own, enemy in (battle.sides, reversed(battle.sides)):
                assert {own.marked, *(loss.unit for loss in own.losses)} <= armies[own.force]
                assert {loss.to for loss in own.losses} <= armies[enemy.force]

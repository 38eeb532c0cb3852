from dominatus import sample
from warledger.ledger import verification


def test_the_sample_stands_in_the_middle_of_phase_two(db, client):
    campaign = sample.play()
    first, second = campaign.phases.all()
    assert bool(first.revealed) is True
    assert second.ending is None
    assert second.games.filter(result=None).count() == 2
    assert verification.differences(campaign) == []
    assert client.get(f"{campaign.get_absolute_url()}screen/").status_code == 200

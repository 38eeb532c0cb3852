from crusade.models import CrusadeCard
from tests.clients import Api
from tests.factories import AccountFactory
from warledger.campaigns.services import samples
from warledger.ledger import verification
from warledger.models import Campaign


def test_the_crusade_sample_is_played_once_and_belongs_to_the_first_account(db, client):
    samples.load_once()
    sample = Campaign.objects.get(system="crusade")
    cards = CrusadeCard.objects.all()
    assert (sample.forces.count(), sample.battles.count()) == (6, 21)
    assert any(card.xp >= 16 for card in cards)
    assert any(card.scars for card in cards)
    assert any(card.pending_honours for card in cards)
    assert verification.differences(sample) == []
    assert client.get(sample.get_absolute_url()).status_code == 200

    Api(AccountFactory()).delete(f"campaigns/{sample.pk}/")
    samples.load_once()
    assert not Campaign.objects.filter(system="crusade").exists()

from django.db.models import QuerySet

from crusade.models import Battle, CrusadeCard, OrderOfBattle
from warledger.models import Campaign, Picture
from warledger.pictures.api.views import CampaignPicturesViewSet, SubjectPicturesViewSet


class CardPicturesViewSet(SubjectPicturesViewSet):
    kind = Picture.Kind.CARD

    def get_queryset(self) -> QuerySet[CrusadeCard]:
        return CrusadeCard.objects.filter(force__campaign__in=self.actor.campaigns)

    def campaign_of(self, subject: CrusadeCard) -> Campaign:
        return subject.force.campaign


class ForcePicturesViewSet(SubjectPicturesViewSet):
    kind = Picture.Kind.FORCE

    def get_queryset(self) -> QuerySet[OrderOfBattle]:
        return OrderOfBattle.objects.filter(campaign__in=self.actor.campaigns)


class BattlePicturesViewSet(SubjectPicturesViewSet):
    kind = Picture.Kind.BATTLE

    def get_queryset(self) -> QuerySet[Battle]:
        return Battle.objects.filter(campaign__in=self.actor.campaigns)


class MapPicturesViewSet(CampaignPicturesViewSet):
    kind = Picture.Kind.MAP

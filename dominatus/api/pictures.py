from django.db.models import QuerySet

from dominatus.models import Game
from warledger.models import Campaign, Picture
from warledger.pictures.api.views import SubjectPicturesViewSet


class GamePicturesViewSet(SubjectPicturesViewSet):
    kind = Picture.Kind.BATTLE

    def get_queryset(self) -> QuerySet[Game]:
        return Game.objects.filter(phase__campaign__in=self.actor.campaigns)

    def campaign_of(self, subject: Game) -> Campaign:
        return subject.phase.campaign

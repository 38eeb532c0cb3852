"""A step that waits for its player."""

from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property

from crusade.engine import facts
from crusade.models.forces import OrderOfBattle
from warledger.models import NAME_LENGTH


class OpenStep(models.Model):
    """Its id follows from its questions, so a late answer cannot reach the next ones."""

    id = models.UUIDField(primary_key=True)
    force = models.ForeignKey(OrderOfBattle, models.CASCADE, related_name="open_steps")
    position = models.IntegerField(default=0)
    # The id of its `StepTaken`.
    fact = models.UUIDField()
    title = models.CharField(max_length=2 * NAME_LENGTH)
    moment = models.CharField(max_length=NAME_LENGTH)
    # Not a key, since a battle that is called off loses its row.
    battle_id = models.UUIDField(null=True)
    questions = models.JSONField(default=list)
    # Set once it is answered.
    void = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("step", args=[self.pk])

    @cached_property
    def asked(self) -> list[facts.Question]:
        return [facts.Question.model_validate(question) for question in self.questions]

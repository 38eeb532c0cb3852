"""The colours that a force can wear. `static/css/base.css` has a class for each."""

from collections import Counter
from collections.abc import Iterable

from django.db import models


class Colour(models.TextChoices):
    """In the order that they are given out, which puts the most unlike first."""

    CRIMSON = "crimson"
    BLUE = "blue"
    GREEN = "green"
    GOLD = "gold"
    PURPLE = "purple"
    TEAL = "teal"
    ORANGE = "orange"
    GREY = "grey"
    PINK = "pink"
    LIME = "lime"
    SKY = "sky"
    BROWN = "brown"

    @classmethod
    def least_used(cls, worn: Iterable[str]) -> str:
        wearers = Counter(worn)
        return min(cls.values, key=lambda colour: wearers[colour])

from typing import Any

from django.db import models


def prefetch_into(attribute: str, relation: str, rows: models.QuerySet[Any]) -> Any:
    """A prefetch that fills a cached property, which django-stubs takes for a name clash."""
    return models.Prefetch(relation, rows, to_attr=attribute)

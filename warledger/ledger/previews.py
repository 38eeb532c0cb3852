"""What is confirmed is what was shown: a write is made only if it still matches its preview."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from django.db import transaction

from warledger.core.facts import Problem, Refused, Severity
from warledger.ledger.writes import WriteOptions, WriteResult

Row = TypeVar("Row")
MESSAGE = "Something changed since your preview, so nothing was saved. Check the new preview."


class PreviewChanged(Refused):
    def __init__(self, preview: WriteResult[Any]) -> None:
        super().__init__([Problem("preview-changed", MESSAGE, Severity.IMPOSSIBLE)])
        self.preview = preview


@transaction.atomic
def as_previewed(
    act: Callable[[WriteOptions], WriteResult[Row]], options: WriteOptions, digest: str
) -> WriteResult[Row]:
    """Write only if a new dry run, under the lock, has the digest that the user confirmed.

    The write's own result cannot be compared, because it rolls dice that the preview did not show.
    """
    preview = act(replace(options, dry_run=True, locks=True))
    if preview.digest != digest:
        raise PreviewChanged(preview)
    return act(options)

"""Makes a keyed request happen once. A repeat, even a simultaneous one, gets the first answer."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db import transaction

from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.models import Receipt

KEY_LENGTH = 255
RETRY_SECONDS = 5
DATABASE_TROUBLE = (
    "The database is busy, full or out of reach. Send the same request again in a moment: "
    "a form, or an API call with an Idempotency-Key, never counts twice."
)


@dataclass(frozen=True)
class KeyedRequest:
    actor: Actor
    key: str
    content: Any

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(self.content, sort_keys=True).encode()).hexdigest()

    @property
    def usable(self) -> bool:
        return len(self.key) <= KEY_LENGTH and self.key.isprintable()

    def earlier_answer(self) -> Any:
        if not (self.key and self.usable):
            return None
        repeats = Receipt.objects.filter(actor=self.actor.key, key=self.key, digest=self.digest)
        return repeats.values_list("answer", flat=True).first()

    def once(self, perform: Callable[[], Any]) -> Any:
        """`perform`'s answer, which is JSON and not null. If it raises, nothing is stored."""
        if not self.key:
            return perform()
        if not self.usable:
            message = f"A request key is at most {KEY_LENGTH} printable characters."
            raise Refused.outright("bad-request-key", message)
        with transaction.atomic():
            # If a repeat of this request is under way, the insert waits for it to end.
            key = {"actor": self.actor.key, "key": self.key}
            Receipt.objects.bulk_create([Receipt(**key, digest=self.digest)], ignore_conflicts=True)
            receipt = Receipt.objects.get(**key)
            if receipt.digest != self.digest:
                message = (
                    "This form was already sent with different details. "
                    "The first one counts, and this does not."
                )
                raise Refused.outright("request-key-reused", message)
            if receipt.answer is None:
                receipt.answer = perform()
                # Not `save`: deleting an account deletes its receipts, this one included.
                Receipt.objects.filter(pk=receipt.pk).update(answer=receipt.answer)
            return receipt.answer


def digest_of(upload: Any) -> str:
    digest = hashlib.sha256()
    for chunk in upload.chunks():
        digest.update(chunk)
    upload.seek(0)
    return digest.hexdigest()

"""`Idempotency-Key`: a repeat of a request gets the first response, from its receipt."""

import json
from collections.abc import Callable, Collection
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import BaseThrottle

from warledger.access import Actor
from warledger.ledger.receipts import KeyedRequest, digest_of


class Idempotency:
    """Stores and replays the response to one request. Without a key it does neither."""

    def __init__(self, actor: Actor, request: Request, secret_fields: Collection[str] = ()) -> None:
        self.keyed = _keyed_request(actor, request)
        self.secret_fields = secret_fields

    def earlier_response(self) -> Response | None:
        answer = self.keyed.earlier_answer() if self.keyed else None
        return _replay(answer) if answer else None

    def once(self, respond: Callable[[], Response]) -> Response:
        """Call `respond` and store its receipt, in one transaction."""
        if self.keyed is None:
            return respond()
        response = None

        def perform() -> dict[str, Any]:
            nonlocal response
            response = respond()
            return self._answer_to_store(response)

        answer = self.keyed.once(perform)
        # There is no response if a simultaneous repeat got there first.
        return response or _replay(answer)

    def _answer_to_store(self, response: Response) -> dict[str, Any]:
        body = json.loads(JSONRenderer().render(response.data) or "null")
        for field in self.secret_fields:
            del body[field]
        return {"status": response.status_code, "body": body}


def _replay(answer: dict[str, Any]) -> Response:
    return Response(answer["body"], answer["status"])


def _keyed_request(actor: Actor, request: Request) -> KeyedRequest | None:
    key = request.headers.get("Idempotency-Key")
    if not key:
        return None
    if actor.account is None:
        # Visitors have only their addresses to tell their keys apart.
        address = BaseThrottle().get_ident(request)
        key = f"{address} {key}"
    return KeyedRequest(actor, key, [request.method, request.path, _content(request.data)])


def _content(data: Any) -> Any:
    """A body without its multipart boundary, which differs from one attempt to the next."""
    if isinstance(data, QueryDict):
        return {name: [_content(value) for value in values] for name, values in data.lists()}
    if isinstance(data, UploadedFile):
        return digest_of(data)
    return data

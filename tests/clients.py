"""Clients that speak to the site as its users do."""

from contextlib import contextmanager
from functools import partialmethod

import pytest
from django.test import Client
from rest_framework.test import APIClient


class ApiError(Exception):
    def __init__(self, response):
        self.status = response.status_code
        self.errors = response.json()["errors"]
        super().__init__(f"{self.status}: {self.errors}")


class Api:
    """Gives an answer's JSON, and raises `ApiError` for a 4xx or 5xx.

    Paths follow `/api/v1/`, and keywords join the body: `api.patch("cards/ID/", name="Boyz")`.
    """

    def __init__(self, account=None):
        self.client = APIClient()
        self.client.force_authenticate(account)

    def call(self, method, path, body=None, key=None, **fields):
        headers = {"Idempotency-Key": key} if key else {}
        send = getattr(self.client, method)
        response = send(f"/api/v1/{path}", {**(body or {}), **fields}, headers=headers)
        if response.status_code >= 400:
            raise ApiError(response)
        return response.json() if response.content else None

    get = partialmethod(call, "get")
    post = partialmethod(call, "post")
    put = partialmethod(call, "put")
    patch = partialmethod(call, "patch")
    delete = partialmethod(call, "delete")

    def all(self, path, **query):
        """The first page of a list, which holds a hundred."""
        return self.get(path, **query)["results"]


def api_with(token):
    api = Api()
    api.client.credentials(HTTP_AUTHORIZATION=f"Bearer {token}")
    return api


def read_only_api(account):
    return api_with(Api(account).post("tokens/", name="Reader", read_only=True)["token"])


@contextmanager
def refused(code):
    """Expect a rule's code, or else an HTTP status."""
    with pytest.raises(ApiError) as caught:
        yield caught
    codes = [error["code"] for error in caught.value.errors]
    assert code in [caught.value.status, *codes]


def signed_in(account):
    """A client for the pages. With no account it is a visitor's."""
    client = Client()
    if account:
        client.force_login(account)
    return client


def text_of(response):
    """The body, markup and all, with each run of white space as one space."""
    return " ".join(response.content.decode().split())


def is_private(response):
    """Whether a cache between the site and its reader is forbidden to keep the answer."""
    policy = response.get("Cache-Control", "").split(", ")
    return "private" in policy and "public" not in policy

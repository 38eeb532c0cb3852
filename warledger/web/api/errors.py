"""Gives every error one shape: `{"type", "errors": [{"code", "detail", "attr"}]}`."""

from typing import Any

from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.db import OperationalError
from drf_standardized_errors.formatter import ExceptionFormatter
from drf_standardized_errors.handler import ExceptionHandler
from drf_standardized_errors.types import Error
from rest_framework import exceptions
from rest_framework.settings import api_settings

from warledger.core.bounds import capped
from warledger.core.facts import Refused
from warledger.ledger.receipts import DATABASE_TROUBLE, RETRY_SECONDS

# An error may quote what was sent.
MOST_CHARACTERS = 2_000


class DatabaseUnavailable(exceptions.APIException):
    status_code = 503
    default_code = "database-unavailable"
    default_detail = DATABASE_TROUBLE
    wait = RETRY_SECONDS


class Handler(ExceptionHandler):
    def convert_known_exceptions(self, exc: Exception) -> Exception:
        if isinstance(exc, Refused):
            return _as_validation_error(exc)
        if isinstance(exc, OperationalError):
            return DatabaseUnavailable()
        if isinstance(exc, PermissionDenied):
            return exceptions.PermissionDenied(str(exc) or None)
        if isinstance(exc, SuspiciousOperation | RecursionError):
            return exceptions.ParseError("The request is too large or too deeply nested.")
        return super().convert_known_exceptions(exc)


def _as_validation_error(refusal: Refused) -> exceptions.ValidationError:
    """Each problem goes under its field, with its rule as the error's code."""
    details: dict[str, Any] = {}
    for problem in refusal.problems:
        field = problem.field or api_settings.NON_FIELD_ERRORS_KEY
        detail = exceptions.ErrorDetail(problem.message, code=problem.rule)
        details.setdefault(field, []).append(detail)
    return exceptions.ValidationError(details)


class Formatter(ExceptionFormatter):
    def get_errors(self) -> list[Error]:
        errors = capped(super().get_errors(), lambda rest: Error("more-faults", rest, None))
        for error in errors:
            error.detail = error.detail[:MOST_CHARACTERS]
            if error.attr:
                error.attr = error.attr[:MOST_CHARACTERS]
        return errors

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
    status_code, default_code, default_detail = 503, "database-unavailable", DATABASE_TROUBLE
    wait = RETRY_SECONDS


class Handler(ExceptionHandler):
    def convert_known_exceptions(self, exc: Exception) -> Exception:
        if isinstance(exc, Refused):
            details: dict[str, Any] = {}
            for problem in exc.problems:
                field = problem.field or api_settings.NON_FIELD_ERRORS_KEY
                details.setdefault(field, []).append(
                    exceptions.ErrorDetail(problem.message, problem.rule)
                )
            return exceptions.ValidationError(details)
        if isinstance(exc, OperationalError):
            return DatabaseUnavailable()
        if isinstance(exc, PermissionDenied):
            return exceptions.PermissionDenied(str(exc) or None)
        if isinstance(exc, SuspiciousOperation | RecursionError):
            return exceptions.ParseError("The request is too large or too deeply nested.")
        return super().convert_known_exceptions(exc)


class Formatter(ExceptionFormatter):
    def get_errors(self) -> list[Error]:
        errors = capped(super().get_errors(), lambda rest: Error("more-faults", rest, None))
        for error in errors:
            error.detail = error.detail[:MOST_CHARACTERS]
            error.attr = error.attr and error.attr[:MOST_CHARACTERS]
        return errors

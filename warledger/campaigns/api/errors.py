from typing import Any

from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.db import OperationalError
from drf_standardized_errors.handler import ExceptionHandler
from rest_framework import exceptions
from rest_framework.settings import api_settings

from warledger.campaigns.receipts import DATABASE_TROUBLE, RETRY_SECONDS
from warledger.facts import Refused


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

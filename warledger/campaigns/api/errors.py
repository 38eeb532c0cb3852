from django.core.exceptions import PermissionDenied, SuspiciousOperation
from drf_standardized_errors.handler import ExceptionHandler
from rest_framework import exceptions

from warledger.facts import Refused


class Handler(ExceptionHandler):
    def convert_known_exceptions(self, exc: Exception) -> Exception:
        if isinstance(exc, Refused):
            details = [exceptions.ErrorDetail(p.message, p.rule) for p in exc.problems]
            return exceptions.ValidationError(details)
        if isinstance(exc, PermissionDenied):
            return exceptions.PermissionDenied(str(exc) or None)
        if isinstance(exc, SuspiciousOperation | RecursionError):
            return exceptions.ParseError("The request is too large or too deeply nested.")
        return super().convert_known_exceptions(exc)

"""Minifies the site's own scripts as they are collected. Libraries' scripts come minified."""

from pathlib import PurePath
from typing import Any

from django.core.files.base import ContentFile, File
from rjsmin import jsmin
from whitenoise.storage import CompressedManifestStaticFilesStorage

OWN_SCRIPTS = PurePath("js")


class MinifyingStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """`jsmin` cannot read a template literal inside another, so the scripts have none."""

    def _save(self, name: str, content: File[Any]) -> str:
        if PurePath(name).parent == OWN_SCRIPTS:
            content = ContentFile(jsmin(b"".join(content.chunks())))
        return str(super()._save(name, content))

"""Parts of pages that are slow to render and seldom change, such as a Crusade card.

A fragment's template is given only the values that it is cached by, so it cannot go stale. Give
it plain values and not rows, whose methods may read more from the database.
"""

import hashlib
import pickle
from threading import Lock

from cachetools import LRUCache, cached
from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

# Nothing is kept in development, where a template is read again once it is edited.
MOST_CHARACTERS = 0 if settings.DEBUG else 1_000_000


def _digest(template_name: str, /, **values: object) -> bytes:
    """A pickle is the quickest whole copy of any values. It is never loaded."""
    everything = (template_name, values, timezone.get_current_timezone_name())
    return hashlib.sha256(pickle.dumps(everything)).digest()


@cached(LRUCache(MOST_CHARACTERS, getsizeof=len), key=_digest, lock=Lock())
def fragment(template_name: str, /, **values: object) -> SafeString:
    return render_to_string(template_name, values)

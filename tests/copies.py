"""A large Crusade's archive, made by setting copies of a small one side by side."""

import json
import re
from uuid import UUID, uuid5

AN_ID = re.compile(r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}")
WHOLE_CAMPAIGN = ("house-rules-set", "chapter-begun")


def multiplied(archive, times):
    """Each copy has seats, forces and battles of its own, and the first one's chapters."""
    text = json.dumps(archive)
    whole = json.loads(text)
    for number in range(1, times):
        copy = json.loads(_with_new_ids(text, number))
        whole["seats"] += [seat | {"is_chief": False} for seat in copy["seats"]]
        for entry in copy["entries"]:
            if entry["payload"]["kind"] not in WHOLE_CAMPAIGN:
                whole["entries"].append(_later(entry, number * len(copy["entries"])))
        whole["words"]["forces"] += copy["words"].pop("forces")
        for name in ("lore", "stories", "battles_begun"):
            whole["words"][name] |= copy["words"][name]
    return whole


def of_size(archive, megabytes):
    """As many copies as fit, as a file."""
    first_bytes = len(_as_file(multiplied(archive, 1)))
    bytes_per_copy = len(_as_file(multiplied(archive, 2))) - first_bytes
    # Later copies are a little larger, since their sequence numbers have more digits.
    times = 1 + int((megabytes * 1e6 - first_bytes) / (1.01 * bytes_per_copy))
    return _as_file(multiplied(archive, times))


def _with_new_ids(text, copy_number):
    return AN_ID.sub(lambda match: str(uuid5(UUID(match.group()), str(copy_number))), text)


def _as_file(archive):
    return json.dumps(archive, separators=(",", ":")).encode()


def _later(entry, by):
    numbers = ("sequence", "action", "undoes")
    return entry | {name: entry[name] + by for name in numbers if entry[name]}

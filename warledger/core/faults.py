"""Pydantic's errors, which are written for programmers, as sentences for whoever made the slip."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

# Merely to list more of pydantic's errors than this would keep everyone else waiting.
MOST_FAULTS_READ = 5_000

WHOLE_NUMBER = "Give a whole number"
NUMBER = "Give a number"
YES_OR_NO = "Give true or false"
LIST = "Give a list, in [square brackets]"
ENTRY = "Give names and values, in {{curly brackets}}"

# By the error's type. The braces are filled from its context.
SENTENCES = {
    "missing": "This is needed",
    "extra_forbidden": "Nothing has this name. Check its spelling",
    "greater_than_equal": "Give {ge:,} or more",
    "less_than_equal": "Give {le:,} or less",
    "greater_than": "Give more than {gt:,}",
    "less_than": "Give less than {lt:,}",
    "too_short": "Give at least {min_length}",
    "too_long": "Give at most {max_length}",
    "string_too_long": "Use at most {max_length:,} characters",
    "string_type": "Give text, in quotation marks",
    "string_unicode": "It contains an invalid character",
    "literal_error": "Give {expected}",
    "union_tag_invalid": "Give one of {expected_tags}",
    "union_tag_not_found": "Give its {discriminator}",
    "int_type": WHOLE_NUMBER,
    "int_parsing": WHOLE_NUMBER,
    "int_parsing_size": WHOLE_NUMBER,
    "int_from_float": WHOLE_NUMBER,
    "float_type": NUMBER,
    "float_parsing": NUMBER,
    "finite_number": NUMBER,
    "bool_type": YES_OR_NO,
    "bool_parsing": YES_OR_NO,
    "list_type": LIST,
    "tuple_type": LIST,
    "frozen_set_type": LIST,
    "dict_type": ENTRY,
    "model_type": ENTRY,
    "model_attributes_type": ENTRY,
}


def plain_words(fault: ErrorDetails) -> str:
    """What to do about one fault, with no full stop."""
    if sentence := SENTENCES.get(fault["type"]):
        return sentence.format_map(fault.get("ctx", {}))
    message = fault["msg"].removeprefix("Value error, ")
    return message[:1].upper() + message[1:]


def listed(error: ValidationError) -> list[ErrorDetails]:
    if error.error_count() <= MOST_FAULTS_READ:
        return error.errors()
    message = f"There are {error.error_count():,} errors, which is too many to list"
    return [ErrorDetails(type="too_many_faults", loc=(), msg=message, input=None)]


def faults(error: ValidationError, data: Any = None) -> list[str]:
    """Each of pydantic's errors as a sentence, with entries of `data` called by their names."""
    sentences = []
    for fault in listed(error):
        sentence = f"{plain_words(fault)}."
        where = _path_in_words(fault["loc"], data)
        sentences.append(f"{where}: {sentence}" if where else sentence)
    return sentences


def _path_in_words(path: Sequence[int | str], data: Any) -> str:
    """Such as `agendas › Assassins › xp`, for `("agendas", 2, "xp")`."""
    words = []
    for key in path:
        if isinstance(key, int) and isinstance(data, list) and key < len(data):
            data = data[key]
            words.append(_name_of(data) or f"number {key + 1}")
        else:
            data = data.get(key) if isinstance(data, Mapping) else None
            words.append(str(key))
    return " › ".join(f"{word:.100}" for word in words)


def _name_of(entry: object) -> str:
    name = entry.get("name") if isinstance(entry, Mapping) else None
    return name if isinstance(name, str) else ""

"""Pydantic's errors, which are written for programmers, as sentences for whoever made the slip."""

from pydantic_core import ErrorDetails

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
    "string_unicode": "It holds a broken character",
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
    own = fault["msg"].removeprefix("Value error, ")
    return own[:1].upper() + own[1:]

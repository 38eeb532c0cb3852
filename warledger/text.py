import charset_normalizer

# Left to choose among all code pages, the library reads "Ahmès" as Czech.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decode(data: bytes) -> str | None:
    """A file's text, saved as Unicode or Windows-1252, or None if it is not text."""
    decoded = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS).best()
    return None if decoded is None else str(decoded)

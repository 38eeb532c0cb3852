import charset_normalizer


def decode(data: bytes) -> str | None:
    """A file's text in whatever encoding it was saved, or None if it is not text."""
    decoded = charset_normalizer.from_bytes(data).best()
    return None if decoded is None else str(decoded)

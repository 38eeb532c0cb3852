import chardet

# Left to choose among all code pages, the library takes a short Western name for another script.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def decode(data: bytes) -> str | None:
    """A file's text, saved as Unicode or Windows-1252, or None if it is not text."""
    found = chardet.detect(
        data, include_encodings=ENCODINGS, max_bytes=len(data) + 1, no_match_encoding=None
    )
    encoding = found["encoding"]
    return data.decode(encoding, errors="replace") if encoding else None

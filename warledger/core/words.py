"""Numbers as a sentence has them."""


def counted(number: int, one: str, several: str = "") -> str:
    """Such as "1 victory" or "2 victories"."""
    noun = one if abs(number) == 1 else several or f"{one}s"
    return f"{number:,} {noun}"

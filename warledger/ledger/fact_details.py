"""A fact's fields in plain words, for facts that a game has no sentence of its own for."""

from warledger.core.facts import Value


def words(slug: str) -> str:
    return slug.replace("-", " ").replace("_", " ")


def details(value: Value, *leaving: str) -> list[str]:
    """The fields that differ from their defaults."""
    fields = value.model_dump(exclude_defaults=True, exclude={"id", "kind", *leaving})
    return [f"{words(name).capitalize()}: {plain(held)}" for name, held in fields.items()]


def plain(held: object) -> str:
    if isinstance(held, dict):
        return str(
            held.get("name")
            or ", ".join(f"{words(key)} {plain(item)}" for key, item in held.items())
        )
    if isinstance(held, list | tuple):
        return ", ".join(map(plain, held))
    return "yes" if held is True else str(held)

"""A fact's fields in plain words, for facts that a game has no sentence of its own for."""

from warledger.core.facts import Value


def words(slug: str) -> str:
    return slug.replace("-", " ").replace("_", " ")


def details(value: Value, *leave_out: str) -> list[str]:
    """The fields that differ from their defaults."""
    fields = value.model_dump(exclude_defaults=True, exclude={"id", "kind", *leave_out})
    return [f"{words(name).capitalize()}: {plain(field)}" for name, field in fields.items()]


def plain(value: object) -> str:
    if isinstance(value, dict):
        if value.get("name"):
            return str(value["name"])
        return ", ".join(f"{words(key)} {plain(item)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(plain(item) for item in value)
    return "yes" if value is True else str(value)

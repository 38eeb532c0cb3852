"""What happens to a list on its way from a builder to the form. None of it changes the reading."""

OF_ANY_LIST = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "BOM": lambda text: "\ufeff" + text,
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "code fence": lambda text: f"```text\n{text}\n```",
    "inline code fence": lambda text: f"```{text.strip()}```",
    "quoted mail": lambda text: "\n".join(f"> {line}" for line in text.splitlines()),
    "UTF-8": lambda text: text.encode(),
    "UTF-8 with a BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
}

OF_TEXT = OF_ANY_LIST | {
    "lost indentation": lambda text: "\n".join(line.strip() for line in text.splitlines()),
    "lost blank lines": lambda text: "\n".join(line for line in text.splitlines() if line),
    "double spacing": lambda text: text.replace("\n", "\n\n"),
}

"""The foundation that every game builds on. docs/architecture.md has a map of its packages."""

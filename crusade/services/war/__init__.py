"""The war: teams, a book's phases and decisions, and the map."""

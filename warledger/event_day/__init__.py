"""A day of play in any game: check-in, tables, the round clock, announcements and awards."""

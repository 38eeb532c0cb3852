"""What a campaign has in every game: its settings, seasons, log, desk and corrections."""

"""Accounts, and the seats, links and claims that bring people into a campaign."""

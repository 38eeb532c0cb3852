"""Crusade forces as spreadsheets with a row for each unit. Start at `uploads.py`."""

"""Bounds on what pages and the API accept. They are not rules: all are far above real play."""

BATTLES = 99
POINTS = 99_999
VP = 999
CARDS = 9

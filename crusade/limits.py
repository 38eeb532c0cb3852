"""Bounds on what pages and the API accept. They are not rules: all are far above real play."""

POINTS = 99_999
MODELS = 999
COUNT = 999
COUNTER = 9_999
LIST_LENGTH = 200
SIDES = 8
BATTLES_MISSED = 99
SWAP_ID_LENGTH = 400

"""Bounds on what pages and the API accept. They are not rules: all are far above real play."""

POINTS = 99_999
MODELS = 999
COUNT = 999
COUNTER = 9_999
LIST_LENGTH = 200
SIDES = 8
BATTLES_MISSED = 99
SWAP_ID_LENGTH = 400
FIXTURES = 5_000
CHALLENGES = 10
NIGHTS = 64
DAYS_BETWEEN = 365
FORCES_PAIRED = 200
# The nights paired at once, times the square of the number of forces: 25 nights of 64 forces.
PAIRING_WORK = 102_400
WEEKS_A_PHASE = 104

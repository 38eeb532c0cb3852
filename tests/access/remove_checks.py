"""Removes each permission check in turn, and says which removals no test of this package notices.

    make test-guards [ARGS=WORD]

1. Run the tests once, noting which checks each one reaches.
2. For each check, switch it off and run those tests again, until one fails.

With WORD, only the checks whose path or source has it are removed.
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path
from unittest import mock

import pytest
from _pytest.runner import runtestprotocol

from tests.access import checks
from tests.access.checks import Check

PACKAGE = Path(__file__).parent
HAS_A_SEAT = "It only gives the seat of someone who is already known to have one."
LOOKUP = "The service that it calls next gives the same answer."
FOR_THE_REASON = "Only an officer reaches its check, which is there to ask for a reason."
# Why no test can notice the removal of a check, by the end of its function's path and name,
# and the end of its source.
EXPLAINED = {
    ("Role.require_chief", "require_seat()"): HAS_A_SEAT,
    ("require_may_continue", "require_seat()"): HAS_A_SEAT,
    ("Writer.commit", "require_seat()"): HAS_A_SEAT,
    ("choose_location", "require_seat()"): HAS_A_SEAT,
    ("SeatViewSet.accept", "require_account()"): "It only gives the account of a token.",
    ("_require_may_file", "require_correction()"): FOR_THE_REASON,
    ("report", "_require_may_file(writer, game)"): FOR_THE_REASON,
    ("CorrectionRequestViewSet.create", "actor.campaigns"): LOOKUP,
    ("BattleViewSet.create", "actor.campaigns"): LOOKUP,
    ("freeze", "require_officer()"): "The page counts the desk's items, which refuses as well.",
    ("account", "actor.accounts"): "The template lists the other accounts only for the host.",
    (
        "reports.py _header",
        "is_officer",
    ): "Whoever reports a side without playing is always an officer.",
    ("withdraw_claim", ".claims"): LOOKUP,
}


class Removals:
    """A pytest plugin that takes over the running of the tests."""

    def __init__(self, board, word):
        self.board = board
        self.word = word
        self.tried = []
        self.survivors = []

    def pytest_runtestloop(self, session):
        self.tests = session.items
        self.switch_the_sign_in_defaults()
        tests_reaching = self.trace()
        for number, check in enumerate(self.board.checks):
            if self.word in str(check):
                self.board.removed = number
                self.tried.append(check)
                if all(map(self.passes, tests_reaching[number])):
                    self.survivors.append(check)
        return True

    def switch_the_sign_in_defaults(self):
        """These two are in libraries, and apply to every page and every API call."""
        from django.contrib.auth.middleware import LoginRequiredMiddleware
        from rest_framework.permissions import IsAuthenticated

        self.switch(LoginRequiredMiddleware, "process_view", letting_in=None)
        self.switch(IsAuthenticated, "has_permission", letting_in=True)

    def switch(self, guard, method, letting_in):
        number = self.board.add(Check("sign-in", "warledger/settings.py", "", 1, guard.__name__))
        original = getattr(guard, method)

        def switched(*arguments):
            answer = original(*arguments)
            if answer is not letting_in and self.board.is_removed(number):
                return letting_in
            return answer

        mock.patch.object(guard, method, switched).start()

    def trace(self):
        tests_reaching = defaultdict(list)
        for test in self.tests:
            self.board.reached.clear()
            if not self.passes(test):
                pytest.exit(f"{test.nodeid} fails with every check in place.", returncode=1)
            for number in self.board.reached:
                tests_reaching[number].append(test)
        return tests_reaching

    def passes(self, test):
        # With the package said to be next, pytest keeps the world that its tests share.
        reports = runtestprotocol(test, log=False, nextitem=test.getparent(pytest.Package))
        return not any(report.failed for report in reports)


def explanation_of(check):
    location = f"{check.path} {check.function}"
    for (function, source), explanation in EXPLAINED.items():
        if location.endswith(function) and check.source.endswith(source):
            return explanation
    return ""


def main(word=""):
    removals = Removals(checks.install(), word)
    # The tests of the routes repeat the rows' requests, so they would notice nothing more.
    arguments = [str(PACKAGE), "--quiet", "--tb=no", "--no-summary"]
    arguments.append(f"--ignore={PACKAGE / 'test_routes.py'}")
    if pytest.main(arguments, plugins=[removals]) != pytest.ExitCode.OK:
        return 1

    surviving = Counter(check.kind for check in removals.survivors)
    for kind, count in Counter(check.kind for check in removals.tried).items():
        print(f"{kind:>10}: {count - surviving[kind]} of {count}")
    noticed = len(removals.tried) - len(removals.survivors)
    print(f"Removing a check failed a test in {noticed} of {len(removals.tried)} cases.")
    for check in removals.survivors:
        print(f"{check}\n    {explanation_of(check) or 'UNEXPLAINED: give it a row.'}")
    return 0 if all(map(explanation_of, removals.survivors)) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

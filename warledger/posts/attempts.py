"""What came of one attempt to deliver a post."""

from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto

from warledger.posts.schedule import LONGEST_WAIT_SECONDS
from warledger.posts.transport import Answer

GONE = (401, 404, 410)
BAD_POST = (400, 413, 422)


class Verdict(Enum):
    SENT = auto()
    AGAIN = auto()  # nothing is wrong, but the post has to be sent again
    FAILED = auto()  # the address may recover
    REFUSED = auto()  # this post will never be taken, though the next may be
    DEAD = auto()  # no post will ever be taken


@dataclass(frozen=True)
class Attempt:
    verdict: Verdict
    problem: str = ""
    # Seconds for which the address asks to be left alone.
    wait: float = 0
    message_id: str = ""
    thread_id: str = ""


def judge(answer: Answer) -> Attempt:
    """The answer's own words are never kept, because they may quote the address."""
    status = answer.status
    wait = seconds(answer.body.get("retry_after")) or seconds(answer.headers.get("Retry-After"))
    if 200 <= status < 300:
        return Attempt(Verdict.SENT)
    if status == 429 and wait:
        return Attempt(Verdict.AGAIN, wait=wait)
    if status in GONE:
        return Attempt(Verdict.DEAD, f"Its address is gone or wrong (HTTP {status}).")
    if 300 <= status < 400:
        return Attempt(Verdict.DEAD, f"Its address redirects to another (HTTP {status}).")
    if status in BAD_POST:
        return Attempt(Verdict.REFUSED, f"It refused a post, which was dropped (HTTP {status}).")
    return Attempt(Verdict.FAILED, f"It answered with an error (HTTP {status}).", wait)


def seconds(value: object) -> float:
    """A wait that an answer asks for, or 0 if that is no positive number."""
    with suppress(ValueError):
        number = float(str(value))
        if number > 0:
            return min(number, LONGEST_WAIT_SECONDS)
    return 0

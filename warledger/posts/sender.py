"""The thread that watches the outbox in each of `serve`'s workers."""

import logging
import time
from contextlib import closing
from threading import Thread
from uuid import UUID

from django.db import DatabaseError, InterfaceError, OperationalError, connection

from warledger.posts import schedule

# `serve` sets this variable, which reaches forked and spawned workers alike.
SWITCH = "WARLEDGER_SENDS_POSTS"
POLL_SECONDS = 0.75
MOST_AT_ONCE = 32

logger = logging.getLogger(__name__)


def start() -> None:
    Thread(target=_watch, name="outbox", daemon=True).start()


def due_webhooks() -> set[UUID]:
    due = schedule.due_posts().filter(webhook__in=schedule.free_webhooks())
    return set(due.order_by().values_list("webhook", flat=True).distinct())


def _watch() -> None:
    """Each webhook is sent to in a thread of its own, so a slow one holds up no other."""
    threads: dict[UUID, Thread] = {}
    while True:
        time.sleep(POLL_SECONDS)
        threads = {pk: thread for pk, thread in threads.items() if thread.is_alive()}
        try:
            waiting = list(due_webhooks() - threads.keys())
            for webhook_id in waiting[: MOST_AT_ONCE - len(threads)]:
                threads[webhook_id] = Thread(target=_send, args=[webhook_id], daemon=True)
                threads[webhook_id].start()
        except (DatabaseError, InterfaceError) as error:
            if isinstance(error, OperationalError):
                logger.exception("The outbox is out of reach")
            # The next round connects again.
            connection.close()
        except Exception:
            logger.exception("The outbox could not be watched")


def _send(webhook_id: UUID) -> None:
    # A site that posts nothing never loads the HTTP library.
    from warledger.posts import deliveries

    with closing(connection):
        try:
            deliveries.send_due(webhook_id)
        except Exception as error:
            deliveries.log_failure(error)

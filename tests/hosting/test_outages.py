import logging
import time
from types import SimpleNamespace

import pytest
from django.db import OperationalError

from tests import postgres
from tests.hosting.conftest import POSTGRES, Remote
from warledger.hosting import logs


def is_logged(worker, error):
    try:
        raise error
    except Exception:
        return worker.filter(logging.makeLogRecord({}))


def test_workers_share_one_line_a_minute_and_log_every_other_error(tmp_path, monkeypatch):
    workers = [logs.OutageFilter(tmp_path) for _ in range(2)]
    lines = [is_logged(worker, OperationalError()) for worker in workers * 2]
    assert lines == [True, False, False, False]
    assert all(is_logged(worker, KeyError()) for worker in workers)

    later = SimpleNamespace(time=lambda: time.time() + 61, monotonic=lambda: time.monotonic() + 61)
    monkeypatch.setattr(logs, "time", later)
    assert is_logged(workers[0], OperationalError())


@pytest.mark.skipif(not (POSTGRES and postgres.programs()), reason="Stops a PostgreSQL of its own")
def test_health_fails_and_recovers_with_postgresql_and_the_log_stays_short(elsewhere):
    with postgres.throwaway(durable=False) as database:
        site = elsewhere(DATABASE_URL=database.url)
        token = site.run("account", "host").stdout.split()[-1]
        with site.serving() as server:
            api = Remote(server, token)

            def statuses():
                answers = [server.ask("GET", path) for path in ("/healthz", "/")]
                answers.append(api.ask("GET", "campaigns/"))
                return {answer.status for answer in answers}

            assert statuses() == {200}
            began = time.monotonic()
            with database.stopped():
                assert [statuses() for _ in range(10)] == [{503}] * 10
            assert statuses() == {200}
            minutes = (time.monotonic() - began) // 60
    log = server.log.read_text()
    assert 1 <= log.count("The database cannot be used") <= 1 + minutes
    assert "Traceback" not in log
    assert "Service Unavailable" not in log

import asyncio
import os
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice

import psutil
import pytest
from starlette.exceptions import HTTPException

from everysize.service import limits
from everysize.service.pool import Pool


def workers(client):
    return psutil.Process(client.process.pid).children()


def test_past_its_capacity_it_refuses_at_once_and_then_recovers(server, name):
    capacity, extra = 2 * limits.REQUESTS_PER_WORKER, 10
    server.get("/health")
    with ThreadPoolExecutor(capacity + extra) as clients:
        try:
            for worker in workers(server):
                worker.suspend()
            addresses = [f"/ads/{name}/{200 + n}x100.json" for n in range(capacity + extra)]
            calls = [clients.submit(server.get, address) for address in addresses]
            refused = [call.result() for call in islice(as_completed(calls), extra)]
            assert server.metric("everysize_requests_in_progress") == capacity
            assert server.get("/health").status_code == 200
        finally:
            for worker in workers(server):
                worker.resume()
    for response in refused:
        assert (response.status_code, response.headers["retry-after"]) == (503, "1")
        assert "busy" in response.json()["error"]
    assert server.get(refused[0].url).status_code == 200


def test_a_worker_that_dies_is_replaced_and_none_outlives_the_server(serving, server, name):
    with serving(server.folder, "--workers", "1") as client:
        client.get("/health")
        [first] = workers(client)
        first.kill()
        first.wait(10)
        assert client.get(f"/ads/{name}/100x100.jpg").status_code == 200
        [second] = workers(client)
        client.process.kill()
        deadline = time.monotonic() + 10
        with pytest.raises(psutil.NoSuchProcess):
            while time.monotonic() < deadline:
                if second.status() == psutil.STATUS_ZOMBIE:
                    raise psutil.NoSuchProcess(second.pid)
                time.sleep(0.02)


def test_slow_waiting_and_greedy_tasks_are_all_ended(monkeypatch):
    monkeypatch.setattr(limits, "WAIT_SECONDS", 0.05)

    async def check():
        pool = Pool(1)
        first = await pool.run(os.getpid)
        calls = pool.run(time.sleep, 60, seconds=0.3), pool.run(os.getpid)
        errors = await asyncio.gather(*calls, return_exceptions=True)
        assert [isinstance(e, HTTPException) and e.status_code for e in errors] == [504, 503]
        assert not psutil.pid_exists(first)

        second = await pool.run(os.getpid)
        await pool.run(exec, "limits.WORKER_BYTES = 1")  # in the worker: now it is over its bound
        assert not psutil.pid_exists(second)

    asyncio.run(check())

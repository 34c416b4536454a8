import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

import worker
from campaign.core.errors import Prompt
from campaign.core.prompts import ask
from picture import painter
from rules.errors import Refusal
from rules.roll_and_keep import Pool
from tests.support import jobs
from transfer import importing, reading
from worker import forking

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has this.")
with_signals = pytest.mark.skipif(sys.platform == "win32", reason="It sends signals.")


@pytest.fixture(params=[pytest.param("fork", marks=on_linux), "interpreter"])
def way(request, monkeypatch):
    if request.param == "interpreter":
        monkeypatch.setattr(worker, "fork_server", None)
    return request.param


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


def test_a_result_and_a_refusal_both_come_back(way):
    assert worker.run(60, Pool, 5, 3) == Pool(5, 3)
    assert worker.run(60, len, b"a" * 2**24) == 2**24
    with pytest.raises(Refusal, match="keeps no dice"):
        worker.run(60, Pool, 5, 0)


def test_a_job_finds_nothing_of_the_one_before(way):
    assert worker.run(60, jobs.remember, "a secret") == ["a secret"]
    assert worker.run(60, jobs.remember, "another") == ["another"]


@on_linux
def test_memory_is_bounded(way):
    with pytest.raises(worker.OverLimit):
        worker.run(60, bytearray, 2**30)


def test_time_is_bounded(way):
    with pytest.raises(worker.OverLimit):
        worker.run(0.2, sum, range(10**15))  # It never returns to Python.


def test_a_crash_is_logged_without_its_message(way, caplog):
    with pytest.raises(worker.Crashed):
        worker.run(60, int, "a secret")
    assert "ValueError" in caplog.text
    assert "secret" not in caplog.text


@with_signals
def test_a_job_that_is_killed_has_crashed(way, caplog):
    with pytest.raises(worker.Crashed):
        worker.run(60, jobs.die)
    assert "gave no answer" in caplog.text


def test_a_refusal_keeps_its_details():
    with pytest.raises(Prompt, match="Which") as asked:
        worker.run(60, ask, SimpleNamespace(caller=SimpleNamespace(answers={})), "a", "Which?", {})
    assert asked.value.topic == "a"


@on_linux
def test_the_fork_server_stays_for_a_job_and_goes_when_idle(monkeypatch, tmp_path):
    monkeypatch.setattr(forking, "IDLE_SECONDS", 0.01)
    with ThreadPoolExecutor() as threads:
        slow = threads.submit(worker.run, 120, jobs.wait_while_it_exists, tmp_path / "held")
        wait_until((tmp_path / "held").exists)
        server = worker.run(60, os.getppid)
        time.sleep(0.1)
        assert worker.run(60, os.getppid) == server
        (tmp_path / "held").unlink()
        assert slow.result() == "finished"
    wait_until(lambda: not psutil.pid_exists(server))
    assert worker.run(60, os.getppid) != server


@on_linux
def test_a_fork_server_that_has_been_killed_is_replaced():
    server = worker.run(60, os.getppid)
    os.kill(server, signal.SIGKILL)
    wait_until(lambda: has_ended(server))
    assert worker.run(60, os.getppid) != server


@pytest.mark.parametrize("module", [painter, reading, importing])
def test_warming_up_leaves_no_thread_or_open_file(module):
    """The fork server hides a failure of it, which would only make every job slower."""
    threads = set(threading.enumerate())
    files = {file.path for file in psutil.Process().open_files()}
    module.warm_up()
    assert set(threading.enumerate()) <= threads
    assert {file.path for file in psutil.Process().open_files()} <= files


@pytest.fixture
def busy_bot(way, tmp_path):
    """In a process group of its own, as at a terminal, and with a job in hand."""
    program = "from tests.support import jobs; jobs.as_the_bot()"
    command = [sys.executable, "-c", program, way, tmp_path / "held"]
    root = Path(__file__).parents[1]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, process_group=0) as bot:
        wait_until((tmp_path / "held").exists)
        yield bot
        (tmp_path / "held").unlink(missing_ok=True)


@with_signals
def test_ctrl_c_and_a_service_managers_stop_let_the_job_finish(busy_bot, tmp_path):
    os.killpg(busy_bot.pid, signal.SIGINT)
    for process in psutil.Process(busy_bot.pid).children(recursive=True):
        process.terminate()
    (tmp_path / "held").unlink()
    assert busy_bot.communicate()[0] == b"finished\n"


@on_linux
@pytest.mark.parametrize("way", ["fork"])
def test_nothing_outlives_a_bot_that_is_killed(busy_bot):
    family = psutil.Process(busy_bot.pid).children(recursive=True)
    assert len(family) == 2
    busy_bot.kill()
    wait_until(lambda: all(has_ended(process.pid) for process in family))

"""Jobs for worker processes, and a stand-in for the bot that gives them one."""

import os
import signal
import sys
import time
from pathlib import Path

import worker

remembered = []


def remember(thing):
    remembered.append(thing)
    return remembered


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def wait_while_it_exists(path):
    path.touch()
    while path.exists():
        time.sleep(0.02)
    return "finished"


def as_the_bot():
    """Like the bot, it carries on with the job in hand after a Ctrl-C."""
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, lambda *_: None)
    way, path = sys.argv[1:]
    if way == "interpreter":
        worker.fork_server = None
    print(worker.run(120, wait_while_it_exists, Path(path)))

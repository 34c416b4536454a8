"""Starting `python -m worker`."""

import os
import subprocess
import sys
from pathlib import Path
from typing import IO

_PROJECT = str(Path(__file__).parents[1])


def start(role: str, stdin: int | IO[bytes], stdout: int) -> "subprocess.Popen[bytes]":
    """In a process group of its own, so that a Ctrl-C at the bot's terminal does not reach it."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    search_path = filter(None, [_PROJECT, os.environ.get("PYTHONPATH")])
    return subprocess.Popen(
        (sys.executable, "-P", "-m", "worker", role),
        env={**os.environ, "PYTHONPATH": os.pathsep.join(search_path)},
        stdin=stdin,
        stdout=stdout,
        stderr=subprocess.DEVNULL,  # Whatever a library prints may quote users' text.
        process_group=0,  # Windows ignores it.
        creationflags=flags,
    )


def run(job: bytes, seconds: float) -> bytes:
    """Do a job in a new interpreter, and return its answer."""
    with start("job", stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            answer, _ = process.communicate(job, timeout=seconds)
        finally:
            process.kill()
    return answer

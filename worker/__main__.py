"""`python -m worker job` does the job on its standard input, and `forks` is the fork server."""

import os
import signal
import socket
import sys

from worker import forking, jobs

_NICENESS = 10


def main(role: str) -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
        # A service manager may send this to every process, while the bot finishes its commands.
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if role == "forks":
        forking.serve(socket.socket(fileno=sys.stdin.fileno()))
    else:
        sys.stdout.buffer.write(jobs.do(sys.stdin.buffer))


if __name__ == "__main__":
    main(sys.argv[1])

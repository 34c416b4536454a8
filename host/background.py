"""What the jobs that run by themselves share."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from storage.errors import StorageError, explained

log = logging.getLogger(__name__)


@contextmanager
def logging_errors(job: str, server: int | str) -> Iterator[None]:
    """Log an error, so that it stops neither the other servers' jobs nor the next run."""
    try:
        with explained():
            yield
    except StorageError as error:
        log.warning("%s failed for server %s: %s", job, server, error)
    except Exception:
        log.exception("%s failed for server %s", job, server)

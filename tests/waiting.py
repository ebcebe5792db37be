"""Waits that last as long as a busy computer needs, and cost a quiet one nothing."""

import os
from contextlib import suppress

import psutil

PATIENCE_SECONDS = int(os.environ.get("KAREL_TEST_PATIENCE", "120"))


def has_ended(pid):
    """A process that was killed may take a moment to go. One that was not is ended here."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        for _ in range(10 * PATIENCE_SECONDS):
            if process.status() == psutil.STATUS_ZOMBIE:
                return True
            with suppress(psutil.TimeoutExpired):
                process.wait(0.1)
        process.kill()
        return False
    return True

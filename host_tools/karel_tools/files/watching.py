"""Notices when files are saved, for `--watch`."""

import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from types import TracebackType

_GLANCE_MS = 100


class Saves:
    """While open, watches the files that `paths` names at the time of each change."""

    def __init__(self, paths: Callable[[], Iterable[Path]]) -> None:
        self._paths = paths
        self._saved = threading.Event()
        self._ready = threading.Event()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> "Saves":
        self._thread.start()
        # However slow the computer: a save before then would go unnoticed.
        while self._thread.is_alive() and not self._ready.wait(0.1):
            pass
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self._closed.set()
        self._thread.join()

    def happened(self, within: float = 0) -> bool:
        """Whether a file was saved since the last call."""
        saved = self._saved.wait(within)
        if saved:
            self._saved.clear()
        return saved

    def _files(self) -> set[Path]:
        return {path.resolve() for path in self._paths()}

    def _watch(self) -> None:
        from watchfiles import watch

        while not self._closed.is_set():
            # Folders, since many editors save by renaming a new file over the old one.
            folders = self._folders()
            for changes in watch(
                *folders,
                watch_filter=None,
                recursive=False,
                stop_event=self._closed,
                rust_timeout=_GLANCE_MS,
                yield_on_timeout=True,
            ):
                self._ready.set()
                if changes and self._files() & {Path(name).resolve() for _, name in changes}:
                    self._saved.set()
                if self._folders() != folders:
                    break

    def _folders(self) -> set[Path]:
        return {file.parent for file in self._files() if file.parent.is_dir()} or {Path.cwd()}


def on_each_save(paths: Callable[[], Iterable[Path]], action: Callable[[], object]) -> None:
    """Does the action now, and again after each save, until Ctrl-C. `paths` must be quick."""
    with Saves(paths) as saves:
        while True:
            action()
            # Short waits, since Windows does not interrupt a long one.
            while not saves.happened(within=0.2):
                pass

"""What a program may expect of an operating system, which WebAssembly lacks or does not limit."""

import asyncio
import concurrent.futures
import errno
import os
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NoReturn

from karel.messages import Message

# They are the host's own, and every instance draws on the same few.
_MOST_OPEN_FILES = 40
_OPENING = frozenset(("open", "os.scandir", "socket.__new__"))
# Editors add imports of these by themselves, as `from turtle import left`. Only a use may fail.
_ABSENT = {
    *("antigravity", "bz2", "ctypes", "curses", "idlelib", "lzma", "mmap", "readline", "ssl"),
    *("this", "tkinter", "turtle", "turtledemo", "venv"),
}


class _Loop(asyncio.BaseEventLoop):
    """Python's own wakes itself through a socket. This one only ever waits for a time."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = self

    def select(self, timeout: float | None) -> list[Any]:
        time.sleep(1 if timeout is None else timeout)
        return []

    def _process_events(self, events: list[Any]) -> None:
        pass

    def _write_to_self(self) -> None:
        pass


class _Thread(threading.Thread):
    """Does its whole work as it is started. A daemon's waits until it is joined."""

    _is_waiting = False

    def start(self) -> None:
        self._is_waiting = True
        if not self.daemon:
            self.join()

    def join(self, timeout: float | None = None) -> None:
        if self._is_waiting:
            self._is_waiting = False
            with suppress(Exception, SystemExit):  # A thread's failure is not the program's.
                self.run()


class _Pool(concurrent.futures.Executor):
    """Does each job as it is given."""

    def __init__(self, max_workers: int | None = None, thread_name_prefix: str = "") -> None:
        pass

    def submit(self, job: Callable[..., Any], /, *arguments: Any, **named: Any) -> Any:
        future: concurrent.futures.Future[Any] = concurrent.futures.Future()
        try:
            future.set_result(job(*arguments, **named))
        except Exception as error:
            future.set_exception(error)
        return future


class _AbsentModules:
    """Finds and loads them."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        loader: Any = self
        is_absent = name.partition(".")[0] in _ABSENT
        return ModuleSpec(name, loader, is_package=True) if is_absent else None

    def create_module(self, spec: ModuleSpec) -> None:
        pass

    def exec_module(self, module: ModuleType) -> None:
        def refuse(*arguments: object, **named: object) -> NoReturn:
            raise OSError(str(Message("sandbox.absent", module=module.__name__)))

        def any_name(name: str) -> object:
            if name.startswith("_"):
                raise AttributeError(name)
            return refuse

        vars(module).update(__getattr__=any_name)


def stand_in_for_absent_modules() -> None:
    """After Python's own modules have found that these are missing."""
    sys.meta_path.insert(0, _AbsentModules())


def stand_in_for_the_system(home: str) -> None:
    vars(concurrent.futures).update(ThreadPoolExecutor=_Pool)
    for module in (asyncio, asyncio.events):
        vars(module).update(new_event_loop=_Loop)
    vars(threading).update(Thread=_Thread)
    tempfile.tempdir = home


def limit_open_files() -> None:
    def refuse_one_too_many(event: str, arguments: object) -> None:
        if event in _OPENING and _is_open(_MOST_OPEN_FILES):
            raise OSError(errno.EMFILE, os.strerror(errno.EMFILE))

    sys.addaudithook(refuse_one_too_many)


def _is_open(descriptor: int) -> bool:
    try:
        os.fstat(descriptor)
    except OSError as error:
        return error.errno != errno.EBADF
    return True

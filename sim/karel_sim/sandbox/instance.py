"""One fresh instance of the sandbox, on a thread of its own, and the limits that it is held to."""

import json
import queue
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, Self

from wasmtime import Store, WasiConfig, WasmtimeError
from wasmtime.component import Linker

from karel_sim.files import MEGABYTE
from karel_sim.relay import (
    EXITED,
    FLOODED,
    HOME,
    OUT_OF_DISK,
    OUT_OF_STACK,
    OUT_OF_TIME,
    STALLED,
    TRAPPED,
    Ended,
)
from karel_sim.run import Json
from karel_sim.sandbox.building import Build, prepare_sandbox
from karel_sim.sandbox.scratch import Scratch

_TICK = 0.05
_SECONDS_TO_STOP = 1
_THREAD_STACK_BYTES = 16 * MEGABYTE
_MOST_SENT = 64 * MEGABYTE
# What Python and Karel hold before the program begins, in megabytes.
_OWN_MEMORY = 64
# Where the library was while the sandbox was built, which its modules remember.
_LIBRARY = "/0"

_idle: defaultdict[Build, queue.SimpleQueue["_Runtime"]] = defaultdict(queue.SimpleQueue)
_busy: set["Instance"] = set()
_starting = threading.Lock()


class _Runtime:
    """The loaded sandbox. It serves one instance at a time, since an interrupt reaches them all."""

    def __init__(self, build: Build) -> None:
        self.engine, self.component = build.load()
        self.hear: Callable[[str], None] = lambda events: None
        self.linker = Linker(self.engine)
        self.linker.add_wasip2()
        with self.linker.root() as imports:
            imports.add_func("send", lambda store, events: self.hear(events))
            imports.add_func("seconds-worked", lambda store: time.thread_time())


class Instance:
    """A channel to a program that has `files` beside it, and `memory` megabytes."""

    def __init__(
        self, request: Json, files: Mapping[str, bytes], memory: int, watch: Callable[[], None]
    ) -> None:
        self._watch = watch
        self._build = prepare_sandbox()
        try:
            self._runtime = _idle[self._build].get_nowait()
        except queue.Empty:
            self._runtime = _Runtime(self._build)
        self._runtime.hear = self._hear
        self._scratch = Scratch(files)
        self._news: queue.SimpleQueue[str | Ended] = queue.SimpleQueue()
        self._sent = 0
        self.allow(0, 0)
        arguments = self._new_store(memory), json.dumps(request)
        self._thread = threading.Thread(target=self._run, args=arguments, daemon=True)
        with _starting:
            usual = threading.stack_size(_THREAD_STACK_BYTES)
            self._thread.start()
            threading.stack_size(usual)
        _busy.add(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        _busy.discard(self)
        self._runtime.engine.increment_epoch()
        # One that sleeps cannot be interrupted. It is left behind, and ends as it wakes.
        self._thread.join(_SECONDS_TO_STOP)
        if not self._thread.is_alive():
            _idle[self._build].put(self._runtime)
        self._scratch.remove()

    def allow(self, processor_seconds: float, wall_seconds: float) -> None:
        self._work_left, self._wait_left = processor_seconds, wall_seconds
        self._looked = time.monotonic(), time.process_time()

    def receive(self, on_tick: Callable[[], None]) -> Any:
        while True:
            if time.monotonic() - self._looked[0] >= _TICK:
                on_tick()
                self._watch()
                self._keep_to_limits()
            try:
                news = self._news.get(timeout=_TICK)
            except queue.Empty:
                continue
            if isinstance(news, Ended):
                raise news
            try:
                return json.loads(news)
            except (ValueError, RecursionError):
                return None

    def _keep_to_limits(self) -> None:
        before, self._looked = self._looked, (time.monotonic(), time.process_time())
        # A computer that was asleep has not been waiting.
        waited = min(self._looked[0] - before[0], 1)
        self._wait_left -= waited
        # Not every system tells one thread's time to another, so this is its share of the whole.
        self._work_left -= min(waited, (self._looked[1] - before[1]) / len(_busy))
        if self._scratch.is_overfull():
            raise Ended(OUT_OF_DISK)
        if self._work_left < 0 or self._wait_left < 0:
            raise Ended(OUT_OF_TIME if self._work_left < 0 else STALLED)

    def _new_store(self, memory: int) -> Store:
        """All that a program has is granted here: there is no network, environment or stream."""
        wasi = WasiConfig()
        wasi.preopen_dir(str(self._build.library), _LIBRARY, fs_mutable=False)
        wasi.preopen_dir(str(self._scratch.folder), HOME)
        store = Store(self._runtime.engine)
        store.set_wasi(wasi)
        store.set_limits(memory_size=(memory + _OWN_MEMORY) * MEGABYTE)
        store.set_epoch_deadline(1)
        return store

    def _run(self, store: Store, request: str) -> None:
        with store:
            try:
                instance = self._runtime.linker.instantiate(store, self._runtime.component)
                perform = instance.get_func(store, "perform")
                assert perform
                self._news.put(Ended(perform(store, request)))
            except WasmtimeError as trap:
                self._news.put(_ending_of(str(trap)))

    def _hear(self, events: str) -> None:
        self._sent += len(events)
        self._news.put(events if self._sent <= _MOST_SENT else Ended(FLOODED))


def _ending_of(trap: str) -> Ended:
    cause = trap.strip().rpartition("\n")[2].strip()
    if "call stack exhausted" in cause:
        return Ended(OUT_OF_STACK)
    return Ended(EXITED if "exit status" in cause else TRAPPED)

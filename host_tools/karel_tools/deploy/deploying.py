"""A deploy or a bundle from start to finish, and what it tells the user."""

import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import click

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.formats import EXTENSIONS, PuzzleFile
from karel_sim.source import Program, load_program
from karel_tools.deploy.class_set import ClassSet, about
from karel_tools.deploy.copying import back_up, backups_folder, check_room, take_steps
from karel_tools.deploy.drive_files import SETTINGS, DriveFiles
from karel_tools.deploy.library import checked_versions, library_files, takes_mpy
from karel_tools.deploy.mounts import Drive, choose_drives
from karel_tools.deploy.plan import Plan, Step, bundle_zip, plan_deploy
from karel_tools.deploy.program_copy import ProgramCopy
from karel_tools.deploy.puzzle_copy import copy_for_menu
from karel_tools.files.archives import is_zip
from karel_tools.files.replacing import save_output
from karel_tools.files.watching import on_each_save
from karel_tools.homework.assignments import names_an_assignment, open_assignment, open_exercise
from karel_tools.homework.checking import recursion_warnings
from karel_tools.terminal.console import echo, warn

_FEW_STEPS = 8


class DeployRequest(NamedTuple):
    """`folders` are the drives named, and `every` adds each board that is plugged in."""

    program: Path | None
    folders: Sequence[Path] = ()
    every: bool = False
    language: str | None = None
    source: bool = False
    dry_run: bool = False
    puzzles: Sequence[str] = ()
    to_menu: bool = False


class _Planner:
    """Plans for one drive after another, and gives each warning once."""

    def __init__(self, request: DeployRequest) -> None:
        self._request = request
        if request.program and request.to_menu:
            raise InputError(Message("deploy.menu_or_program"))
        self._puzzles = copy_for_menu(_own_puzzles(request.puzzles))
        self._program = _open_program(request.program) if request.program else None
        self._warned: set[str] = set()
        self.origins = list(self._puzzles.origins)

    def plan(self, files: DriveFiles, is_bundle: bool = False) -> Plan:
        copy = ProgramCopy(self._program, files) if self._program else None
        self.origins += copy.origins if copy else []
        compiled = not self._request.source and (is_bundle or takes_mpy(files.boot.version))
        library = library_files(copy.code if copy else (), compiled)
        if compiled and not _is_compiled(library):
            self._warn([Message("deploy.no_compiler")])
        plan = plan_deploy(
            files,
            library,
            copy,
            self._request.language,
            puzzles=self._puzzles,
            to_menu=self._request.to_menu,
            set_stack=not is_bundle,
        )
        self._warn(plan.warnings)
        return plan

    def warn_of_recursion(self, plans: dict[Path, Plan]) -> None:
        """Names the drives, unless all have the same room."""
        sizes = sorted({plan.stack_bytes for plan in plans.values()})
        for size in sizes:
            at = ", ".join(str(root) for root in plans if plans[root].stack_bytes == size)
            for what in recursion_warnings(self._program, size) if self._program else ():
                warn(Message("deploy.on", at=at, what=what) if len(sizes) > 1 else what)

    def _warn(self, warnings: list[Message]) -> None:
        for text in map(str, warnings):
            if text not in self._warned:
                self._warned.add(text)
                warn(text)


def _open_program(path: Path) -> Program:
    if path.is_dir() or path.suffix.lower() in set(EXTENSIONS) - {".txt"}:
        raise InputError(Message("deploy.not_a_program", file=path))
    return load_program(path)


def _own_puzzles(names: Sequence[str]) -> Iterator[PuzzleFile]:
    """Of these files and folders. Every board has the course's chapters anyway."""
    for name in names:
        if is_zip(name):
            raise InputError(Message("deploy.unzip_first", file=name))
        if names_an_assignment(name):
            assignment = open_assignment(name)
            exercises = assignment.exercises
            for note in assignment.notes:
                warn(note)
        else:
            exercises = [open_exercise(name)]
        yield from (each.file for each in exercises if each.file.source and not each.chapter)


def _is_compiled(files: dict[str, bytes]) -> bool:
    return any(name.endswith(".mpy") for name in files)


def deploy(request: DeployRequest, origins: list[Path] | None = None) -> None:
    """`origins` is filled with the user's files that went into it."""
    planner = _Planner(request)
    boards = ClassSet(choose_drives(request.folders, request.every))
    is_one = len(boards.drives) == 1 and not request.every
    plans = {}
    for drive in boards.drives:
        with boards.working_on(drive):
            files = drive.files()
            plan = planner.plan(files)
            check_room(drive, files, plan)
            if not request.dry_run:
                _back_up(drive, plan)
            plans[drive] = plan
    planner.warn_of_recursion({drive.root: plan for drive, plan in plans.items()})
    if origins is not None and plans:
        origins[:] = planner.origins
    if not request.dry_run:
        _copy(boards, plans)
    for drive, plan in plans.items():
        if drive not in boards.failures:
            boards.results[drive] = _row(plan, request.dry_run)
            _tell(drive, plan, request.dry_run, is_one)
    if not is_one:
        boards.show_table()
    elif boards.failures:
        raise InputError(*boards.failures.values())


def deploy_on_each_save(request: DeployRequest) -> None:
    """Only the first deploy can fail for good. After it, the next save is the next try."""
    program = request.program
    if not program:
        raise InputError(Message("deploy.nothing_to_watch"))
    origins: list[Path] = []

    def again() -> None:
        try:
            deploy(request, origins)
        except (InputError, OSError) as error:
            if not origins:
                raise
            warn(str(error))
        echo(Message("deploy.watching", file=program))

    on_each_save(lambda: [program, *origins], again)


def bundle(request: DeployRequest, output: Path) -> None:
    """The tree of a deploy to an empty drive, as a zip."""
    if output.is_file() and output.stat().st_size and output.suffix.lower() != ".zip":
        raise InputError(Message("deploy.not_a_zip", file=output))
    planner = _Planner(request)
    plan = planner.plan(DriveFiles(), is_bundle=True)
    planner.warn_of_recursion({output: plan})
    for note in save_output(output, bundle_zip(plan)):
        echo(note)
    echo(Message("deploy.bundled", file=output, count=len(plan.writes)), fg="green")
    echo(Message("deploy.drag_it"))
    if _is_compiled(plan.writes):
        echo(Message("deploy.bundled_mpy", **checked_versions()))
    if SETTINGS in plan.writes:
        echo(Message("deploy.bundled_settings", language=request.language))


def _back_up(drive: Drive, plan: Plan) -> None:
    if plan.backups:
        folder = back_up(plan.backups, drive)
        echo(Message("deploy.backed_up", count=len(plan.backups), drive=drive.root))
        for name in plan.backups:
            echo(f"  {folder / name}")


def _copy(boards: ClassSet, plans: dict[Drive, Plan]) -> None:
    """All boards at once, since each spends its time writing its own flash."""
    total = sum(len(plan.steps) for plan in plans.values())
    is_quiet = total <= _FEW_STEPS or not sys.stdout.isatty()
    stopping, drawing = threading.Event(), threading.Lock()

    def copy(drive: Drive, advance: Callable[[int], object]) -> None:
        def on_step(step: Step) -> None:
            if stopping.is_set():
                raise click.Abort
            with drawing:
                advance(1)

        with boards.working_on(drive):
            take_steps(drive.root, plans[drive].steps, on_step)

    label = str(Message("deploy.copying"))
    with (
        click.progressbar(length=total, label=label, hidden=is_quiet) as bar,
        ThreadPoolExecutor(len(plans) or 1) as pool,
    ):
        try:
            for job in [pool.submit(copy, drive, bar.update) for drive in plans]:
                job.result()
        except BaseException:
            stopping.set()  # After Ctrl-C, each board finishes the file that it is on.
            raise


def _row(plan: Plan, dry_run: bool) -> Message:
    if not plan.steps:
        return Message("deploy.row_up_to_date")
    code = "deploy.row_would_copy" if dry_run else "deploy.row_copied"
    return Message(code, count=len(plan.writes))


def _tell(drive: Drive, plan: Plan, dry_run: bool, is_one: bool) -> None:
    renames = [step for step in plan.steps if step.kind == "rename"]
    code = "deploy.would_rename" if dry_run else "deploy.renamed"
    lines = [Message(code, name=step.name, new_name=step.new_name) for step in renames]
    if dry_run:
        home = backups_folder()
        lines += [Message("deploy.would_back_up", file=name, folder=home) for name in plan.backups]
    for line in lines + plan.notes:
        echo(line if is_one else about(drive, line))
    if not is_one:
        return
    if dry_run:
        for step in plan.steps:
            if step.kind != "rename":
                code = "deploy.would_copy" if step.kind == "write" else "deploy.would_remove"
                echo(Message(code, file=step.name))
        echo(Message("deploy.dry_run", drive=drive, count=len(plan.writes)))
    elif plan.steps:
        counts = {"count": len(plan.writes), "unchanged": plan.unchanged}
        echo(Message("deploy.copied", drive=drive, **counts), fg="green")
    else:
        echo(Message("deploy.up_to_date", drive=drive), fg="green")

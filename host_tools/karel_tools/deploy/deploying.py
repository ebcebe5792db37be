"""One deploy from start to finish, and what it tells the user."""

import sys
from pathlib import Path

import click

from karel.engine.errors import InputError
from karel.messages import Message
from karel_tools.console import echo, warn
from karel_tools.deploy.applying import apply_plan, sweep_drafts
from karel_tools.deploy.backups import back_up, backups_folder
from karel_tools.deploy.contents import gather
from karel_tools.deploy.drives import Drive, choose_drive
from karel_tools.deploy.obstacles import check_board, check_room
from karel_tools.deploy.plan import Plan, make_plan
from karel_tools.deploy.snapshot import Snapshot

_FEW_FILES = 8


def deploy(
    program: Path | None, folder: Path | None, language: str | None = None, dry_run: bool = False
) -> list[Path]:
    """Returns the user's files that went into it."""
    drive = choose_drive(folder)
    check_board(drive)
    snapshot = Snapshot(drive.root)
    contents = gather(program, snapshot, language)
    plan = make_plan(drive.root, snapshot, contents)
    check_room(drive, snapshot, plan)
    for warning in contents.warnings:
        warn(warning)
    if dry_run:
        _describe(drive, plan)
    else:
        _back_up(drive, plan)
        sweep_drafts(drive.root, list(contents.files()))
        _apply(drive, plan)
    for note in contents.notes:
        echo(note)
    return contents.origins


def deploy_on_each_save(
    program: Path, folder: Path | None, language: str | None, dry_run: bool
) -> None:
    """Only the first deploy can fail for good. After it, the next save is the next try."""
    from karel_tools.watching import on_each_save

    origins: list[Path] = []

    def again() -> None:
        try:
            origins[:] = deploy(program, folder, language, dry_run)
        except (InputError, OSError) as error:
            if not origins:
                raise
            warn(str(error))
        echo(Message("deploy.watching", file=program))

    on_each_save(lambda: [program, *origins], again)


def _back_up(drive: Drive, plan: Plan) -> None:
    if plan.backups:
        folder = back_up(plan.backups, drive.board_id)
        echo(Message("deploy.backed_up", count=len(plan.backups)))
        for name in plan.backups:
            echo(f"  {folder / name}")


def _apply(drive: Drive, plan: Plan) -> None:
    if plan.changes_nothing():
        echo(Message("deploy.up_to_date", drive=drive), fg="green")
        return
    is_quiet = len(plan.writes) <= _FEW_FILES or not sys.stdout.isatty()
    size = sum(map(len, plan.writes.values()))
    with click.progressbar(
        length=size, label=str(Message("deploy.copying")), hidden=is_quiet
    ) as bar:
        apply_plan(drive.root, plan, bar.update)
    for name, new_name in plan.hiding.items():
        echo(Message("deploy.renamed", name=name, new_name=new_name))
    counts = {"count": len(plan.writes), "unchanged": plan.unchanged}
    echo(Message("deploy.copied", drive=drive, **counts), fg="green")


def _describe(drive: Drive, plan: Plan) -> None:
    for name in plan.backups:
        echo(Message("deploy.would_back_up", file=name, folder=backups_folder()))
    for name, new_name in plan.hiding.items():
        echo(Message("deploy.would_rename", name=name, new_name=new_name))
    for name in plan.stale:
        echo(Message("deploy.would_remove", file=name))
    for name in plan.writes:
        echo(Message("deploy.would_copy", file=name))
    echo(Message("deploy.dry_run", drive=drive, count=len(plan.writes)))

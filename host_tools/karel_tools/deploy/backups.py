"""Plain copies, on the laptop, of the user's files that a deploy is about to replace."""

import itertools
import os
import time
from pathlib import Path

from karel.engine.errors import InputError
from karel.messages import Message
from karel_tools.deploy.manifest import Files
from karel_tools.deploy.writing import write_verified

_OWNER_ONLY = 0o700  # A settings.toml holds a Wi-Fi password.


def backups_folder() -> Path:
    if chosen := os.environ.get("KAREL_BACKUPS"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("karel", appauthor=False) / "backups"


def back_up(files: Files, board_id: str) -> Path:
    """Copies the files, under their paths on the drive, into a new folder that it returns."""
    home = backups_folder()
    try:
        folder = _new_folder(home, f"{time.strftime('%Y-%m-%d_%H-%M-%S')}_{board_id or 'drive'}")
        for name, content in files.items():
            write_verified(folder / name, content)
    except OSError as error:
        reason = error.strerror or error
        raise InputError(Message("deploy.backup_failed", folder=home, reason=reason)) from None
    return folder


def _new_folder(home: Path, name: str) -> Path:
    home.mkdir(parents=True, exist_ok=True)
    numbers = itertools.count(2)
    folder = home / name
    while True:
        try:
            folder.mkdir(_OWNER_ONLY)
        except FileExistsError:
            folder = home / f"{name}_{next(numbers)}"
        else:
            return folder

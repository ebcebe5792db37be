"""The files whose saving makes `karel run --watch` run again."""

from pathlib import Path

from karel_sim.formats.lookup import own_folders

_EXTENSIONS = (".py", ".json", ".w", ".txt", ".bmp")


def watched_files(program: Path, puzzle: str | None) -> list[Path]:
    """The program, and whatever it could import or load from the folders around it."""
    folders = [*own_folders(program.parent), *([Path(puzzle).parent] if puzzle else [])]
    around = [file for folder in folders if folder.is_dir() for file in folder.iterdir()]
    wanted = [file for file in around if file.suffix.lower() in _EXTENSIONS]
    # Notes, and results that the program or the shell writes, must not start a run.
    return [program, *(file for file in wanted if file.suffix != ".txt" or file.name == puzzle)]

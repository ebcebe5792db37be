"""Tells by its name whether a file may be a puzzle."""

from collections.abc import Iterable

EXTENSIONS = (".json", ".w", ".kwld", ".txt")
UNIT_NOTE = "karel-unit.json"
_OTHER_ENDINGS = (".schema.json", UNIT_NOTE, "karel-work.json")


def puzzle_files_among(names: Iterable[str]) -> list[str]:
    """Of the names in a folder, or of paths with forward slashes. NAME_end.w is part of NAME.w.

    Only its text says whether a .txt is a maze or somebody's notes.
    """
    names = list(names)
    there = {name.lower() for name in names}

    def may_be_one(name: str) -> bool:
        is_a_goal = name.endswith("_end.w") and name.removesuffix("_end.w") + ".w" in there
        is_invisible = name.rpartition("/")[2].startswith((".", "~$"))
        is_other = is_a_goal or is_invisible or name.endswith(_OTHER_ENDINGS)
        return name.endswith(EXTENSIONS) and not is_other

    return [name for name in names if may_be_one(name.lower())]

"""What a drive holds before a deploy. Each file is read once, since the drive is slow."""

from pathlib import Path

from karel.engine.errors import InputError
from karel.messages import Message
from karel_tools.deploy.manifest import MANIFEST, read_manifest


class Snapshot:
    """With no root it stands for an empty drive."""

    def __init__(self, root: Path | None) -> None:
        self._root = root
        self._files: dict[str, bytes | None] = {}
        self.manifest = read_manifest(self.read(MANIFEST))

    def read(self, name: str) -> bytes | None:
        if name not in self._files:
            self._files[name] = _read(self._root, name) if self._root else None
        return self._files[name]

    def is_untouched(self, name: str) -> bool:
        """Did deploy put this file there, exactly as it is now?"""
        content = self.read(name)
        return content is not None and self.manifest.vouches_for(name, content)

    def contains(self, path: Path) -> bool:
        return self._root is not None and path.resolve().is_relative_to(self._root.resolve())


def _read(root: Path, name: str) -> bytes | None:
    path = root / name
    if path.is_dir():
        raise InputError(Message("deploy.folder_in_the_way", file=path))
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        for folder in Path(name).parents:
            if (root / folder).is_file():
                raise InputError(Message("deploy.file_in_the_way", file=root / folder)) from None
        return None
    except OSError as error:
        raise InputError(Message("deploy.unreadable", file=path, reason=error.strerror)) from None

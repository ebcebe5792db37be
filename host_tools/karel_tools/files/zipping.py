"""Packs files into a zip that unpacks alike on every system."""

import io
import zipfile

Date = tuple[int, int, int, int, int, int]

_EARLIEST = (1980, 1, 1, 0, 0, 0)
_PLAIN_FILE = 0o100644 << 16


def zipped(files: dict[str, bytes], date: Date = _EARLIEST, *, compress: bool = True) -> bytes:
    """Without a `date`, the same files make the same bytes."""
    method = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name, date)
            entry.external_attr = _PLAIN_FILE
            archive.writestr(entry, content, method)
    return packed.getvalue()

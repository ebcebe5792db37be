"""Reads a CSV file or a workbook into rows of text, and writes rows as CSV."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.files import MEGABYTE, decode, encoding_of
from karel_sim.plain_text import one_line

MOST_BYTES = 64 * MEGABYTE
ROWS_ABOVE_HEADER = 12

_CODE_PAGES = ("cp1252", "cp932", "gb18030", "cp949", "big5hkscs", "cp1251")
# On a list of names, these cannot be told from one another for certain.
_DOUBTFUL_CODE_PAGES = ("mac-roman", "cp850", "cp1250", "cp1253", "cp1255", "cp1256")
# What Turkish and Mac Roman names turn into, when they pass for Western.
_GARBLED = {"cp1254": re.compile("[ÐÝÞðýþ]"), "mac-roman": re.compile("[A-Z]Õ[A-Z]|[a-z][‡Ž‘]")}
# Spanish in the Western code page, which passes for any of those.
_SPANISH = re.compile("[\0-\x7fáéíóúüñÁÉÍÓÚÜÑ]*".encode("cp1252"))
_OTHER_WORKBOOKS = (".xls", ".ods", ".numbers")
_MOST_CELLS = 2_000_000
_DELIMITERS = "\t;,|"
_NUMBER = re.compile(r"\d[\d.,'\s]{0,30}")
# Excel takes a file without this mark to be in the computer's own code page.
_BYTE_ORDER_MARK = "\ufeff"
# Where the list separator is a semicolon, Excel starts a new cell after each one.
_FORMULA_START = re.compile(r"(^|;)(?= *[=+\-@＝＋－＠])")

Row = list[str]


class Table(NamedTuple):
    """The rows are all of one width. `other_sheets` has each one's name, and its first cells."""

    rows: list[Row]
    delimiter: str = ","
    other_sheets: tuple[tuple[str, Row], ...] = ()


def read_table(file: str, data: bytes) -> Table:
    """Of a workbook, the sheet that was showing when it was saved. Raises InputError."""
    if file.lower().endswith(_OTHER_WORKBOOKS):
        raise InputError(Message("roster.workbook", file=file))
    if data.startswith(b"PK\3\4"):
        return _read_workbook(file, data)
    encoding = encoding_of(data, _CODE_PAGES + _DOUBTFUL_CODE_PAGES)
    if encoding in _DOUBTFUL_CODE_PAGES and _SPANISH.fullmatch(data):
        encoding = "cp1252"
    text = decode(data, file, encoding)
    if encoding == "cp1252":
        encoding = next((real for real, sign in _GARBLED.items() if sign.search(text)), encoding)
    if encoding in (*_DOUBTFUL_CODE_PAGES, *_GARBLED):
        raise InputError(Message("roster.encoding", file=file, encoding=encoding))
    try:
        table = _split(text)
        # A quote that is never closed takes in every later row, and even these empty lines.
        *_, last = csv.reader(io.StringIO(text + "\n\n"), delimiter=table.delimiter)
    except csv.Error as error:
        raise InputError(Message("roster.bad_csv", file=file, why=error)) from None
    if last:
        raise InputError(Message("roster.open_quote", file=file, text=one_line(last[-1])[:30]))
    return table


def number_in(cell: str) -> float | None:
    """The last point or comma is the decimal one, as Canvas has it."""
    cell = unicodedata.normalize("NFKC", cell).strip()
    if not _NUMBER.fullmatch(cell):
        return None
    *whole, last = re.split("[.,]", re.sub(r"['\s]", "", cell))
    return float(f"{''.join(whole)}.{last}" if whole else last)


def as_text(cell: object) -> str:
    """A cell that a spreadsheet will not take for a formula."""
    return _FORMULA_START.sub(r"\1'", one_line(cell))


def csv_bytes(rows: Iterable[Iterable[object]], delimiter: str = ",", marked: bool = True) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return (_BYTE_ORDER_MARK * marked + text.getvalue()).encode(errors="replace")


def _split(text: str) -> Table:
    """By the sign that gives most rows the same number of cells."""
    stated = re.match(r"\"?sep=(.)\"?\n", text)
    text = text[stated.end() :] if stated else text

    def split(delimiter: str) -> list[Row]:
        return list(csv.reader(io.StringIO(text), delimiter=delimiter))

    def evenness(delimiter: str) -> int:
        widths = Counter(len(row) for row in split(delimiter) if row)
        most = max((count for width, count in widths.items() if width > 1), default=0)
        return most if most >= widths[1] or most > 2 else 0

    delimiter = stated[1] if stated else max(_DELIMITERS, key=evenness)
    if stated or evenness(delimiter):
        return Table(_padded(split(delimiter)), delimiter)
    return Table([[", ".join(map(str.strip, row))] for row in split(",")])


def _padded(rows: list[Row]) -> list[Row]:
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) for row in rows]


def _read_workbook(file: str, data: bytes) -> Table:
    import openpyxl  # Large, and a browser fetches it only for a workbook.

    too_large = InputError(Message("file.too_large", file=file, most=MOST_BYTES // MEGABYTE))
    rows, width = [], 0
    try:
        if sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(data)).filelist) > MOST_BYTES:
            raise too_large
        with warnings.catch_warnings(action="ignore"):  # About styles and the like.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheet: Any = book.active
            sheet.reset_dimensions()  # Some programs state a wrong size.
            for cells in sheet.iter_rows():
                row = list(map(_shown, cells))
                while row and not row[-1]:
                    row.pop()
                rows.append(row)
                width = max(width, len(row), 1)
                if len(rows) * width > _MOST_CELLS:
                    raise too_large
            others = tuple(
                (each.title, _first_cells(each))
                for each in book.worksheets
                if each is not sheet and each.sheet_state == "visible"
            )
    except InputError:
        raise
    except Exception as error:  # A damaged workbook raises errors of every kind.
        raise InputError(Message("roster.workbook", file=file)) from error
    while rows and not rows[-1]:
        rows.pop()
    return Table(_padded(rows), other_sheets=others)


def _first_cells(sheet: Any) -> Row:
    sheet.reset_dimensions()
    rows = sheet.iter_rows(max_row=ROWS_ABOVE_HEADER)
    return [text for cells in rows for text in map(_shown, cells) if text]


def _shown(cell: Any) -> str:
    """A student number keeps the zeros that its format puts in front."""
    value = cell.value
    if type(value) in (int, float) and value == int(value):
        digits = len(cell.number_format) if not cell.number_format.strip("0") else 0
        return str(int(value)).zfill(digits)
    return "" if value is None else str(value).removesuffix(" 00:00:00")

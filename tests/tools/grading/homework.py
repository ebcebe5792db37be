"""A homework of three puzzles, answers to it, and the ways that a class hands them in."""

import csv
import io
import json
import zipfile

import openpyxl

from tests.making import program, puzzle, save, scene

WALK = "while front_is_clear(): move()"
LAMPS = "put_beeper()\nwhile front_is_clear():\n    move()\n    put_beeper()"
SWEEP = "while front_is_clear():\n    move()\n    if beepers_present(): pick_beeper()"

# No other world is 23 or 29 corners wide, and no other bag holds 9173 beepers.
HIDDEN_BAG = 9173


def street(width, **more):
    return puzzle(">" + "." * (width - 1), "." * (width - 1) + ">", **more)


def lamps(width, **more):
    goal = scene("o" * width)
    return puzzle(scene(">" + "." * (width - 1), bag="infinite"), goal, **more)


def hidden_street(width):
    world = street(width, hidden=True)
    world["input"]["karel"]["bag"] = HIDDEN_BAG
    return world


PUZZLES = {
    "hw1": street(3, title="The street", points=6, more_worlds=[hidden_street(23), street(5)]),
    "hw2": lamps(
        4,
        title="Lamps",
        points=10,
        challenge={"use": ["function"], "points": 2},
        more_worlds=[lamps(2), lamps(6), lamps(29, hidden=True)],
    ),
    "hw3": puzzle(">.o.", "...>", title="Litter", more_worlds=[puzzle(">o..", "...>")]),
}
RIGHT = {"hw1": WALK, "hw2": LAMPS, "hw3": SWEEP}


def make_assignment(folder):
    for stem, data in PUZZLES.items():
        save(folder / f"{stem}.json", data)
    return folder


def answer(stem, body=None):
    return program(body or RIGHT[stem], stem)


def zip_bytes(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, json.dumps(content) if isinstance(content, dict) else content)
    return data.getvalue()


def zipped(path, files):
    return save(path, zip_bytes(files))


def folder_of(folder, files):
    for name, content in files.items():
        save(folder / name, content)
    return folder


def text_of(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def rows_of(path):
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"))))


def workbook_of(rows, **other_sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    for title, lines in other_sheets.items():
        sheet = book.create_sheet(title)
        for row in lines:
            sheet.append(row)
    book.save(data)
    return data.getvalue()

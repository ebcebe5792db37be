"""Rebuild every sprite sheet that the firmware ships."""

from art.sheets import FOLDER, build_all


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    sheets = build_all()
    for name, data in sheets.items():
        (FOLDER / name).write_bytes(data)
    print(f"Wrote {len(sheets)} sheets to {FOLDER}")


if __name__ == "__main__":
    main()

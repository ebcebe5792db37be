"""The sentences that only a laptop or a browser says. Importing `karel_sim` adds them."""

from pathlib import Path

from karel.messages import add_topics, catalogue_path

FOLDER = Path(__file__).parent


def add_laptop_topics() -> None:
    add_topics(f"{FOLDER}/", [path.stem for path in FOLDER.glob("en/*.txt")])


def templates(lang: str, topic: str) -> dict[str, str]:
    """By code, every template of a topic, whether a board has it or not."""
    rows = Path(catalogue_path(lang, topic)).read_text(encoding="utf-8").split("\n")
    pairs = (row.split(" = ", 1) for row in rows if " = " in row and row[0] != "#")
    return {f"{topic}.{key}": text.replace("\\n", "\n") for key, text in pairs}

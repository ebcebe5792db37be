"""A program's text with nothing in it that could be mistaken for code. It need not parse."""

import re

_TEXT_OR_COMMENT = re.compile(
    r'#.*|"""(?:\\[\s\S]|[^\\])*?"""|\'\'\'(?:\\[\s\S]|[^\\])*?\'\'\''
    r'|"(?:\\[\s\S]|[^\\"\n])*+"|\'(?:\\[\s\S]|[^\\\'\n])*+\''
)


def without_texts(source: str) -> str:
    """Comments are gone, and each text in quotes is empty. Every line keeps its number."""

    def emptied(found: re.Match[str]) -> str:
        return "" if found[0][0] == "#" else '"' + "\\\n" * found[0].count("\n") + '"'

    return _TEXT_OR_COMMENT.sub(emptied, source)

"""Brings text down to ASCII, which is all that a board's font is sure to have."""

_ACCENTED = "áàâäãåéèêëíìîïóòôöõøúùûüýÿñçÁÀÂÄÃÅÉÈÊËÍÌÎÏÓÒÔÖÕØÚÙÛÜÑÇ‘’“”«»–—×·\t\xa0\u3000"
_PLAIN = 'aaaaaaeeeeiiiioooooouuuuyyncAAAAAAEEEEIIIIOOOOOOUUUUNC\'\'""""--x.   '
_SPELLED = {"¡": "", "¿": "", "\r": "", "\n": "\n", "ß": "ss", "æ": "ae", "œ": "oe", "…": "..."}


def fold(text: str) -> "tuple[str, int]":
    """The text without its accents, and how many letters had to become "?"."""
    letters = []
    missing = 0
    for letter in text:
        if letter in _SPELLED:
            letter = _SPELLED[letter]
        elif letter in _ACCENTED:
            letter = _PLAIN[_ACCENTED.index(letter)]
        elif not " " <= letter <= "~":
            letter = "?"
            missing += 1
        letters.append(letter)
    return "".join(letters), missing

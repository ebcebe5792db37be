"""What a pupil is given besides a verdict. It is portable, so the browser has it too."""

from karel_sim.tutor.in_words import (
    challenge_in_words,
    describe,
    narrate,
    narrate_world,
    terms_in_words,
)
from karel_sim.tutor.starters import puzzle_named_in, starter_text, with_earlier_functions

__all__ = [
    "challenge_in_words",
    "describe",
    "narrate",
    "narrate_world",
    "puzzle_named_in",
    "starter_text",
    "terms_in_words",
    "with_earlier_functions",
]

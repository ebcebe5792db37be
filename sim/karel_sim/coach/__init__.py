"""The coach: searches for a small change that mends a pupil's program, and words it by degrees.

It needs only the puzzle. `edits` lists the changes, `bench` tries one quickly, `search` chooses
which to try, and `study` has the real runner confirm what was found.
"""

from karel_sim.coach.study import hint_study

__all__ = ["hint_study"]

"""Errors that teach: what happened, on which of the student's lines, and what to try."""

import traceback

from karel.engine.ending import Failure
from karel_sim.diagnosis.loops import explain_limit
from karel_sim.diagnosis.runtime import explain_runtime
from karel_sim.diagnosis.slips import Slip, missing_brackets, program_slips
from karel_sim.diagnosis.syllabus import known_words, taught_by, within
from karel_sim.diagnosis.syntax import explain_syntax
from karel_sim.source import OwnCode

__all__ = [
    "Slip",
    "explain",
    "explain_limit",
    "explain_syntax",
    "known_words",
    "missing_brackets",
    "program_slips",
    "taught_by",
    "within",
]


def explain(error: BaseException, own: OwnCode) -> Failure:
    if isinstance(error, SyntaxError) and (error.filename or "") in own.programs:
        program = own.programs[str(error.filename)]
        failure = explain_syntax(error, program.source)
        failure.file = own.short_name(str(program.path))
        return failure
    calls = traceback.walk_tb(error.__traceback__)
    return explain_runtime(
        error, [call for call in calls if call[0].f_code.co_filename in own.programs], own
    )

"""What the desk's page may ask of its own worker, which keeps the class between two calls."""

from collections.abc import Callable
from typing import Any

from karel.engine.errors import InputError
from karel_tools.desk import units
from karel_tools.desk.marking import Marking, adjustments_in
from karel_tools.desk.wording import at_desk

Job = Callable[..., dict[str, Any]]

_MARKING = Marking()
_MOST_PROBLEMS = 8


def _refusing(job: Job) -> Job:
    def answer(**request: Any) -> dict[str, Any]:
        try:
            return job(**request)
        except InputError as error:
            return {"refusal": "\n".join(map(at_desk, error.problems[:_MOST_PROBLEMS]))}

    return answer


JOBS: dict[str, Job] = {
    job.__name__: _refusing(job)
    for job in (
        units.unit_zip,
        units.open_unit,
        units.hand_out,
        adjustments_in,
        _MARKING.begin,
        _MARKING.start,
        _MARKING.resume,
        _MARKING.finish,
        _MARKING.adjust,
        _MARKING.feedback_zip,
        _MARKING.feedback_to_print,
    )
}

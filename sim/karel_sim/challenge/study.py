"""Judges a challenge by experiment.

A loop, a variable or the like bore on what Karel did if Karel does something else once it is
changed. So the program runs again with one small change at a time, until one tells.
"""

from pathlib import Path
from typing import Any

from karel.messages import Message
from karel_sim.challenge.course_jobs import beside_the_job, is_chapter, may_draw_lots
from karel_sim.challenge.trial import Trial
from karel_sim.challenge.uses import Change, Use
from karel_sim.run import Rerun, message_json

# Rounds of loops and calls, in all the trials. Past this, whatever ran is taken on trust.
_MOST_WORK = 5_000_000
# Each trial compiles the program anew.
_WORK_FOR_A_LINE = 150
# A trial counts its own work, so that a slow computer gives the same answer as a fast one.
_AMPLE_SECONDS = 60


def challenge_study(rerun: Rerun) -> dict[str, Any] | None:
    """None if there is no challenge, or no file to judge it by."""
    wanted = rerun.puzzle.challenge if rerun.puzzle else None
    if not wanted:
        return None
    lab = _Experiments(rerun)
    if not lab.unchanged.lines:
        return None
    missing = [lab.ask_for(skill) for skill in wanted["use"] if not lab.earns(skill)]
    if (place := lab.unchanged.runs_text) and (wanted["avoid"] or wanted["max_lines"]):
        missing.append(Message("challenge.runs_text", where=lab.place_of(*place)))
    if lab.unchanged.draws_lots and lab.chapter and not may_draw_lots(lab.chapter):
        missing.append(Message("challenge.luck"))
    for skill in wanted["avoid"]:
        if use := lab.real_use(skill):
            what = Message(f"challenge.without_{skill}")
            missing.append(
                Message("challenge.found", what=what, where=lab.place_of(use.file, use.line))
            )
    count = sum(lab.unchanged.lines.values())
    if wanted["max_lines"] and count > wanted["max_lines"]:
        missing.append(Message("challenge.shorter", count=wanted["max_lines"], lines=count))
    return {"met": not missing, "missing": [*map(message_json, missing)]}


class _Experiments:
    def __init__(self, rerun: Rerun) -> None:
        self._rerun = rerun
        source = rerun.puzzle.source if rerun.puzzle else ""
        self.chapter = source if is_chapter(source) else ""
        self._work = 0
        self._tells: dict[Change, bool] = {}
        self.unchanged = Trial()
        self._run(self.unchanged)

    def real_use(self, skill: str) -> Use | None:
        uses = (use for use in self.unchanged.uses if use.skill == skill)
        return next((use for use in uses if self._counts(use)), None)

    def earns(self, skill: str) -> bool:
        uses = (use for use in self.unchanged.uses if use.skill == skill)
        return any(not self._aside(use) and self._counts(use) for use in uses)

    def ask_for(self, skill: str) -> Message:
        """With why the one that is there, if any, earned nothing."""
        what = Message(f"challenge.with_{skill}")
        uses = [use for use in self.unchanged.uses if use.skill == skill]
        ran = [use for use in uses if use.site in self.unchanged.reached]
        # Every function might recur, and every `for` has a name, so those need no excuse.
        if not uses or (skill == "recursion" and not ran) or skill == "variable":
            return what
        use = next(filter(self._aside, ran), (ran or uses)[0])
        if ran and (aside := self._aside(use)):
            code = aside
        elif not ran:
            code = "challenge.never_ran"
        else:
            code = "challenge.idle_loop" if skill in ("for", "while") else "challenge.idle"
        return Message(code, what=what, where=self.place_of(use.file, use.line))

    def place_of(self, file: Path, line: int) -> Message:
        if file == self._rerun.program.path:
            return Message("challenge.line", line=line)
        return Message("challenge.line_of", line=line, file=file.name)

    def _aside(self, use: Use) -> str | None:
        return beside_the_job(use, self.unchanged, self.chapter) if self.chapter else None

    def _counts(self, use: Use) -> bool:
        if use.skill == "else" and use.site not in self.unchanged.reached:
            return False
        tells = use.site in self.unchanged.acted_in or all(
            any(map(self._makes_a_difference, changes)) for changes in use.tests
        )
        return tells and not self._only_spins_karel(use)

    def _only_spins_karel(self, use: Use) -> bool:
        if not use.removal or self._work > _MOST_WORK:
            return False
        without = self._run(Trial(use.removal, self.unchanged, to_the_end=True))
        return without.differs_only_by_spins(self.unchanged)

    def _makes_a_difference(self, change: Change) -> bool:
        if change.site not in self.unchanged.reached:
            return False
        if change not in self._tells:
            trial = Trial(change, self.unchanged)
            self._tells[change] = self._work > _MOST_WORK or self._run(trial).made_a_difference
        return self._tells[change]

    def _run(self, trial: Trial) -> Trial:
        for number, record in enumerate(self._rerun.using(trial, _AMPLE_SECONDS)):
            trial.judge(number, record.failure)
        self._work += sum(world.work for world in trial.worlds)
        self._work += _WORK_FOR_A_LINE * sum(trial.lines.values())
        return trial

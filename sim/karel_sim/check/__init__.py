"""Finds what is wrong with a program or a puzzle, above all what fails only on a board."""

from karel_sim.check.program_file import (
    LIBRARY_NAMES,
    ProgramFile,
    module_files,
    modules_imported,
    program_files,
    puzzle_names,
)
from karel_sim.check.program_review import board_warnings, review, unmet_needs
from karel_sim.check.puzzle_review import (
    as_on_a_board,
    changed_walls,
    check_puzzle,
    sheet_problems,
    unsoundness,
    worlds_without_goal,
)
from karel_sim.check.refused_syntax import syntax_findings
from karel_sim.check.schema import puzzle_schema
from karel_sim.check.stack import (
    DEPLOYED_STACK,
    can_recurse,
    default_stack,
    stack_study,
)

__all__ = [
    "DEPLOYED_STACK",
    "LIBRARY_NAMES",
    "ProgramFile",
    "as_on_a_board",
    "board_warnings",
    "can_recurse",
    "changed_walls",
    "check_puzzle",
    "default_stack",
    "module_files",
    "modules_imported",
    "program_files",
    "puzzle_names",
    "puzzle_schema",
    "review",
    "sheet_problems",
    "stack_study",
    "syntax_findings",
    "unmet_needs",
    "unsoundness",
    "worlds_without_goal",
]

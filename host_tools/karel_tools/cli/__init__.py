"""The table of commands, and the one place where an error becomes an exit status."""

import os
import re
import signal
from importlib import import_module
from itertools import pairwise
from typing import Any

import click

from karel.engine.errors import InputError
from karel.messages import Message, languages
from karel.messages.spelling import nearest
from karel_tools.terminal.console import restart_for_any_file_name, warn
from karel_tools.terminal.language import use_language

COULD_NOT_DO_THE_JOB = 2
INTERRUPTED = 130
_MOST_PROBLEMS = 10
_WORDS = "karel.words"

# As `karel --help` lists them, under the heading `cli.GROUP`.
GROUPS = {
    "for_pupils": ("demo", "web", "list", "lesson", "next", "start", "run", "debug", "cards"),
    "for_boards": ("board", "check", "deploy", "bundle", "console", "collect"),
    "for_teachers": ("edit", "record", "maze", "convert", "handout", "grade"),
}
_OTHER_MODULES = {"list": "list_chapters", "console": "board_console"}
# Each name's module in this package.
COMMANDS = {name: name for names in GROUPS.values() for name in names} | _OTHER_MODULES


def _choose_language(context: click.Context, option: click.Parameter, value: str | None) -> None:
    if value:
        use_language(value)
    # Only now is the language known, and a group leaves the telling to its command.
    if not isinstance(context.command, click.Group):
        _warn_of_repeats(context.command, context.meta.get(_WORDS, []))


def _warn_of_repeats(command: click.Command, words: list[str]) -> None:
    """click keeps the last of an option's values without a word."""
    words = words[: words.index("--")] if "--" in words else words
    for option in command.params:
        if not isinstance(option, click.Option) or option.multiple:
            continue
        names = [max(option.opts, key=len), *option.secondary_opts]
        if option.is_flag:
            given = [word for word in words if word in names]
            is_repeated = len(set(given)) > 1
        else:
            parts = ((*word.partition("="), after) for word, after in pairwise([*words, ""]))
            given = [value or after for name, _, value, after in parts if name in option.opts]
            is_repeated = len(given) > 1
        if is_repeated:
            warn(Message("cli.given_twice", option="/".join(names), value=given[-1]))


def _prepared(command: click.Command) -> click.Command:
    """Gives a command, and those beneath it, the option that every command has."""
    if not any(parameter.name == "lang" for parameter in command.params):
        click.option(
            "--lang",
            type=click.Choice(languages(), case_sensitive=False),
            help="Language of messages. The default follows the locale.",
            callback=_choose_language,
            expose_value=False,
            is_eager=True,
        )(command)
    for subcommand in getattr(command, "commands", {}).values():
        _prepared(subcommand)
    return command


class _Karel(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for group, names in GROUPS.items():
            found = ((name, self.get_command(ctx, name)) for name in names)
            # A narrow terminal wraps a summary, where click would cut it short.
            rows = [(name.ljust(width), it.get_short_help_str(200)) for name, it in found if it]
            with formatter.section(str(Message("cli." + group))):
                formatter.write_dl(rows)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return _prepared(import_module("karel_tools.cli." + COMMANDS[cmd_name]).command)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        use_language(None)
        ctx.meta[_WORDS] = list(args)
        if args[:1] == ["help"]:
            args = [*args[1:], "--help"]
        return super().parse_args(ctx, args)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            raise InputError(_unknown_command(args[0]))
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            for problem in error.problems[:_MOST_PROBLEMS]:
                warn(problem)
        except BrokenPipeError:
            raise  # click ends quietly, as `karel ... | head` should.
        except OSError as error:
            code = "cli.file_failed" if error.filename else "cli.system_failed"
            warn(Message(code, file=error.filename, reason=error.strerror or error))
        except (KeyboardInterrupt, click.Abort):
            warn(Message("cli.interrupted"))
            ctx.exit(INTERRUPTED)
        except (click.ClickException, click.exceptions.Exit):
            raise
        except Exception as error:
            if name := _damaged_name(error):
                warn(Message("cli.not_unicode", text=name))
            elif os.environ.get("KAREL_TRACEBACK"):
                raise
            else:
                warn(Message("cli.our_fault", kind=type(error).__name__, text=error))
        raise click.exceptions.Exit(COULD_NOT_DO_THE_JOB)


def _damaged_name(error: Exception) -> str | None:
    """Python holds the bytes of a file's name that are not UTF-8 as lone surrogates."""
    text = error.object if isinstance(error, UnicodeEncodeError) else ""
    found = re.search(r"[\w.-]*[\udc80-\udcff][\w.\udc80-\udcff-]*", text)
    return found[0].encode(errors="replace").decode() if found else None


def _unknown_command(name: str) -> Message:
    if name.lower().endswith(".py"):
        return Message("cli.run_it", file=name)
    return Message("cli.unknown_command", name=name, nearest=nearest(name, COMMANDS))


@_prepared
@click.group("karel", cls=_Karel, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="karel-circuitpython", prog_name="karel")
def karel() -> None:
    """Karel the robot: learn and teach a first program. New here? Try `karel demo`."""


def main() -> None:
    restart_for_any_file_name()
    # Being told to end is tidied up after as Ctrl-C is.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    karel(prog_name="karel")

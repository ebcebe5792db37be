"""The option that `karel deploy` and `karel bundle` share."""

import click

from karel.messages import languages
from karel_tools.language import use_language


def _choose(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    if value:
        use_language(value)
    return value


# Other commands only speak the language. These also hand it to the board.
language_option = click.option(
    "--lang",
    type=click.Choice(languages(), case_sensitive=False),
    callback=_choose,
    is_eager=True,
    help="Language of messages, here and on the board (KAREL_LANG in settings.toml).",
)

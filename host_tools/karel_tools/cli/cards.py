"""`karel cards`"""

import sys
from pathlib import Path

import click

from karel.messages import Message
from karel_sim.diagnosis import explain_syntax
from karel_sim.explain import make_deck
from karel_sim.source import load_program
from karel_tools.cli import options
from karel_tools.files.replacing import save_output
from karel_tools.pages import render
from karel_tools.terminal import console


@click.command("cards")
@click.argument("program", type=options.PATH)
@click.option("-o", "--output", type=options.PATH, metavar="F.html", help="Write a page to print.")
def command(program: Path, output: Path | None) -> None:
    """Turn a program into numbered instruction cards."""
    options.require_ending("-o", output, ".html", ".htm")
    loaded = load_program(program)
    try:
        deck = make_deck(loaded)
    except SyntaxError as error:
        failure = explain_syntax(error, loaded.source)
        console.warn(f"{failure.headline()}\n{failure.hint}")
        sys.exit(1)
    if not deck.cards:
        console.echo(Message("cards.empty", file=program))
    elif output:
        page = render("pages/card_sheet.html", deck=deck, name=program.name)
        for note in save_output(output, page):
            console.echo(note)
        console.echo(Message("cards.saved", file=output))
    else:
        if deck.title:
            console.echo(deck.title, bold=True)
        console.echo(deck.as_text())

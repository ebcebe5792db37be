"""`karel console`"""

import click

from karel_tools.deploy.serial_console import show_console


@click.command("console")
@click.option("--port", metavar="P", help="The serial port, such as COM3 or /dev/ttyACM0.")
def command(port: str | None) -> None:
    """Show what a board prints, and type at its prompt.

    Ctrl-C stops the board's program, and Ctrl-D starts it again. Ctrl-X or Ctrl-] leaves.
    """
    show_console(port)

"""The cards as a page to print and cut up."""

from html import escape
from pathlib import Path

from karel.messages import say
from karel_tools.cards.card import Card, Deck
from karel_tools.web import build_page

CARDS_CSS = Path(__file__).with_name("cards.css")
_PRINTABLE_CSS = Path(__file__).with_name("printable.css")


def printable_page(deck: Deck, name: str) -> str:
    title = say("cards.heading", name=name)
    body = [
        f"<main>\n<h1>{escape(title)}</h1>",
        f"<p><b>{escape(deck.title)}</b></p>" if deck.title else "",
        f'<p class="muted">{escape(say("cards.how_to_play"))}</p>',
        '<ol class="cards">',
        *map(_item, deck.cards),
        "</ol>\n</main>",
    ]
    return build_page(title, "\n".join(body), [CARDS_CSS, _PRINTABLE_CSS])


def _item(card: Card) -> str:
    return (
        f'<li class="card {card.kind}" style="--depth: {card.depth}">'
        f'<span class="number">{card.label}</span> '
        f'<span class="wording">{escape(card.wording.text())}</span></li>'
    )

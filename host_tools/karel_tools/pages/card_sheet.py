"""The cards as a page to print and cut up."""

from html import escape

from karel.messages import say
from karel_sim.explain import Card, Deck
from karel_tools.web import CARD_SHEET_STYLES, build_page


def card_sheet(deck: Deck, name: str) -> str:
    title = say("cards.heading", name=name)
    body = [
        f"<main>\n<h1>{escape(title)}</h1>",
        f"<p><b>{escape(deck.title)}</b></p>" if deck.title else "",
        f'<p class="muted">{escape(say("cards.how_to_play"))}</p>',
        f'<ol class="cards" style="--deepest: {max(card.depth for card in deck.cards)}">',
        *map(_item, deck.cards),
        "</ol>\n</main>",
    ]
    return build_page(title, "\n".join(body), CARD_SHEET_STYLES)


def _item(card: Card) -> str:
    return (
        f'<li class="card {card.kind}" style="--depth: {card.depth}">'
        f'<span class="number">{card.label}</span> '
        f'<span class="wording">{escape(card.wording.text())}</span></li>'
    )

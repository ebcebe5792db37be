"""Turns a program into numbered instruction cards in plain language."""

from karel_tools.cards.card import Card, Deck
from karel_tools.cards.dealer import make_deck

__all__ = ["Card", "Deck", "make_deck"]

"""Goes in a board's lib folder, so that `from stanfordkarel import *` works there."""

from karel.stanfordkarel import *

"""The puzzle editor: a page, and the small server on this computer that it talks to."""

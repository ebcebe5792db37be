"""Class lists in, and gradebooks out."""

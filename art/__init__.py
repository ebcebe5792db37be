"""The source of Karel's sprite sheets. `python -m art` rebuilds them."""

"""One module for each `karel NAME`. cli.py imports only the one that is asked for."""

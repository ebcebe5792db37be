"""Who handed in what, and which file answers which puzzle. No program is run here."""

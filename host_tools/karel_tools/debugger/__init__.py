"""Records a run statement by statement, and makes one HTML file that steps through it."""

"""The forms that the grades of a class take."""

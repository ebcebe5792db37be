"""The Python that runs in the browser app's workers. `bridge` is what a page calls."""

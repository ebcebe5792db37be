"""Pages of one HTML file each: how a template becomes one, the debugger, cards and worksheets."""

from karel_tools.web.rendering import render

__all__ = ["render"]

"""The pages that commands write: the debugger, cards and worksheets."""

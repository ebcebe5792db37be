"""The puzzle editor's Python. Its page is in web/editor.

`jobs` is portable: the browser's desk reaches it through a worker, and `karel edit` through
`local_server`, which adds what only a computer with files can do.
"""

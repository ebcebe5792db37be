"""Serves a site's files to this computer alone."""

import errno
import sys
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from karel.engine.errors import InputError
from karel.messages import Message

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}


class SiteServer(ThreadingHTTPServer):
    # On Windows this would let two servers share a port.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, files: dict[str, bytes], port: int) -> None:
        self.files = files
        try:
            super().__init__(("127.0.0.1", port), _FileHandler)
        except OSError as error:
            code = "web.port_taken" if error.errno == errno.EADDRINUSE else "web.port_refused"
            raise InputError(Message(code, port=port, reason=error.strerror)) from None

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"


class _FileHandler(BaseHTTPRequestHandler):
    server: SiteServer

    def handle(self) -> None:
        with suppress(ConnectionError):  # The tab was closed.
            super().handle()

    def do_GET(self) -> None:
        name = urlsplit(self.path).path.removeprefix("/")
        name += "index.html" if not name or name.endswith("/") else ""
        if name not in self.server.files:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        content, ending = self.server.files[name], PurePosixPath(name).suffix
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", _TYPES.get(ending, "application/octet-stream"))
        self.send_header("Content-Length", str(len(content)))
        # A .bin is named after its content, and so never changes.
        self.send_header("Cache-Control", "max-age=86400" if ending == ".bin" else "no-cache")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: object) -> None:
        pass

"""The HTTP server of `karel web` and `karel edit`, for this computer alone."""

import errno
import socketserver
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from karel.engine.errors import InputError
from karel.messages import Message

_LOOPBACK = "127.0.0.1"
_LARGEST_REQUEST = 64 * 1024 * 1024
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".txt": "text/plain; charset=utf-8",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}


class Request(NamedTuple):
    """`name` is the path without its first slash. The body is read only when it is asked for."""

    method: str
    name: str
    query: dict[str, str]
    host: str | None
    origin: str | None
    read_body: Callable[[], bytes]


class Reply(NamedTuple):
    """`ending`, such as ".html", gives the content's type."""

    content: bytes = b""
    ending: str = ".txt"
    status: HTTPStatus = HTTPStatus.OK
    headers: Mapping[str, str] = {}


# Not HTTPServer, which looks its own name up and so can stall for seconds on a school network.
class LocalServer(socketserver.ThreadingTCPServer):
    """A subclass gives the replies. Port 0 is any free one."""

    daemon_threads = True
    # On Windows this would let another program share the port.
    allow_reuse_address = sys.platform != "win32"
    port_taken = "web.port_taken"

    def __init__(self, port: int) -> None:
        try:
            super().__init__((_LOOPBACK, port), _Handler)
        except OSError as error:
            code = self.port_taken if error.errno == errno.EADDRINUSE else "web.port_refused"
            raise InputError(Message(code, port=port, reason=error.strerror)) from None
        self.port = self.server_address[1]
        self.hosts = (f"{_LOOPBACK}:{self.port}", f"localhost:{self.port}")
        self.address = f"http://{self.hosts[0]}/"

    def reply_to(self, request: Request) -> Reply:
        raise NotImplementedError


class SiteServer(LocalServer):
    def __init__(self, files: dict[str, bytes], port: int) -> None:
        self.files = files
        super().__init__(port)

    def reply_to(self, request: Request) -> Reply:
        is_folder = not request.name or request.name.endswith("/")
        name = request.name + "index.html" * is_folder
        if request.method != "GET" or name not in self.files:
            return Reply(status=HTTPStatus.NOT_FOUND)
        ending = PurePosixPath(name).suffix
        # A .bin is named after its content, and so never changes.
        keeping = "max-age=86400" if ending == ".bin" else "no-cache"
        return Reply(self.files[name], ending, headers={"Cache-Control": keeping})


class _Handler(BaseHTTPRequestHandler):
    server: LocalServer
    timeout = 30

    def handle(self) -> None:
        with suppress(ConnectionError):  # The tab was closed.
            super().handle()

    def do_GET(self) -> None:
        length, address = self.headers.get("Content-Length", "0"), urlsplit(self.path)
        if not length.isdecimal() or int(length) > _LARGEST_REQUEST:
            self._send(Reply(status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE))
            return
        request = Request(
            self.command,
            address.path.removeprefix("/"),
            dict(parse_qsl(address.query)),
            self.headers.get("Host"),
            self.headers.get("Origin"),
            lambda: self.rfile.read(int(length)),
        )
        self._send(self.server.reply_to(request))

    do_POST = do_GET

    def _send(self, reply: Reply) -> None:
        self.send_response(reply.status)
        self.send_header("Content-Type", _TYPES.get(reply.ending, "application/octet-stream"))
        self.send_header("Content-Length", str(len(reply.content)))
        for name, value in reply.headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.content)

    def log_message(self, format: str, *args: object) -> None:
        """Each line would show the editor's token."""

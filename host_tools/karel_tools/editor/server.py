"""Serves the editor to this computer alone, and only to the page that holds this run's token."""

import json
import re
import secrets
import socketserver
import sys
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any
from urllib.parse import parse_qs, urlsplit

from karel.engine.errors import InputError
from karel.messages import Message, say
from karel_tools.editor.jobs import NAMES, Jobs
from karel_tools.web import in_all_languages

_LOOPBACK = "127.0.0.1"
_LARGEST_REQUEST = 64 * 1024 * 1024
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "default-src 'none'; script-src 'unsafe-inline'; img-src data:; "
    "style-src 'unsafe-inline'; connect-src 'self'; frame-ancestors 'none'",
}


# Not HTTPServer, which looks its own name up and so can stall for seconds on a school network.
class EditorServer(socketserver.ThreadingTCPServer):
    daemon_threads = True
    # On Windows this would let another program share the port.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, page: str, jobs: Jobs, port: int = 0, token: str = "") -> None:
        super().__init__((_LOOPBACK, port), _Handler)
        self.page = page
        self.jobs = jobs
        # The simulator has one board and one session, so jobs take turns.
        self.turn = threading.Lock()
        self.token = token or secrets.token_urlsafe(24)
        port = self.server_address[1]
        self.hosts = (f"{_LOOPBACK}:{port}", f"localhost:{port}")
        self.address = f"http://{self.hosts[0]}/?token={self.token}"

    def handle_error(self, request: object, client_address: object) -> None:
        """A tab that closes in mid-answer is nothing to print a traceback about."""


def port_and_token(address: str) -> tuple[int, str]:
    """Of a page that is still open, so that a new server can take the place of its old one."""
    found = re.fullmatch(r"http://[\w.]+:(\d{1,5})/\?token=([\w-]{32})", address)
    if not found or int(found[1]) > 65535:
        raise InputError(Message("editor.bad_resume"))
    return int(found[1]), found[2]


class _Handler(BaseHTTPRequestHandler):
    server: EditorServer
    timeout = 30

    def do_GET(self) -> None:
        if not self._is_ours():
            self._send(HTTPStatus.FORBIDDEN, "text/plain", say("editor.forbidden"))
        elif urlsplit(self.path).path == "/":
            self._send(HTTPStatus.OK, "text/html", self.server.page)
        else:
            self._send(HTTPStatus.NOT_FOUND, "text/plain", "")

    def do_POST(self) -> None:
        name = urlsplit(self.path).path.removeprefix("/")
        length = self.headers.get("Content-Length", "")
        if not self._is_ours():
            self._send(HTTPStatus.FORBIDDEN, "text/plain", say("editor.forbidden"))
        elif name not in NAMES:
            self._send(HTTPStatus.NOT_FOUND, "text/plain", "")
        elif not length.isdecimal() or int(length) > _LARGEST_REQUEST:
            self._send(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "text/plain", "")
        else:
            status, answer = self._answer(name, self.rfile.read(int(length)))
            self._send(status, "application/json", json.dumps(answer))

    def _answer(self, name: str, body: bytes) -> tuple[HTTPStatus, dict[str, Any]]:
        try:
            request = json.loads(body)
            with self.server.turn:
                return HTTPStatus.OK, self.server.jobs.do(name, request)
        except Exception as error:  # The page must hear of it, and keep the teacher's work.
            fault = Message("editor.failed", kind=type(error).__name__, text=error)
            return HTTPStatus.BAD_REQUEST, {"refused": [in_all_languages(fault)]}

    def _is_ours(self) -> bool:
        """The Host check stops DNS rebinding, and the Origin check another site's page."""
        host = self.headers.get("Host")
        token = parse_qs(urlsplit(self.path).query).get("token", [""])[0]
        return (
            host in self.server.hosts
            and self.headers.get("Origin") in (None, f"http://{host}")
            and secrets.compare_digest(token.encode(), self.server.token.encode())
        )

    def _send(self, status: HTTPStatus, kind: str, text: str) -> None:
        body = text.encode()
        self.send_response(status)
        headers = {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body))}
        for name, value in (_HEADERS | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Each line would show the token."""

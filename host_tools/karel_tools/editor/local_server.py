"""Serves the editor only to the page that holds this run's token."""

import json
import secrets
from http import HTTPStatus

from karel.device.profiles import PROFILES
from karel.engine.errors import InputError
from karel.messages import Message, say
from karel_tools.editor.edited_file import EditedFile
from karel_tools.editor.local_jobs import NAMES, LocalJobs
from karel_tools.pages import render
from karel_tools.web import catalogue_json, in_all_languages
from karel_tools.web.editor_setup import EDITOR_TOPICS, editor_setup
from karel_tools.web.server import LocalServer, Reply, Request

_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "default-src 'none'; script-src 'unsafe-inline' data:; "
    "img-src data:; style-src 'unsafe-inline'; connect-src 'self'; frame-ancestors 'none'",
}


class EditorServer(LocalServer):
    port_taken = "editor.port_taken"

    def __init__(self, jobs: LocalJobs, board_id: str, port: int = 0) -> None:
        """With no port it takes the last run's, if that is free, where an open page finds it."""
        self.jobs = jobs
        self.page = editor_page(jobs.file, board_id)
        try:
            super().__init__(port or jobs.file.last_port())
        except InputError:
            if port:
                raise
            super().__init__(0)
        self.token = secrets.token_urlsafe(24)
        self.address += f"?token={self.token}"
        jobs.file.note_run(self.port, self.token)

    def reply_to(self, request: Request) -> Reply:
        return self._reply_to(request)._replace(headers=_HEADERS)

    def _reply_to(self, request: Request) -> Reply:
        token, route = self._token(request), (request.method, request.name)
        if route == ("POST", "rejoin") and self.jobs.file.was_served_with(token):
            # An earlier run's token opens this one door, for the page that it left open.
            return Reply(json.dumps({"token": self.token}).encode(), ".json")
        if not secrets.compare_digest(token.encode(), self.token.encode()):
            return Reply(say("editor.forbidden").encode(), status=HTTPStatus.FORBIDDEN)
        if route == ("GET", ""):
            return Reply(self.page.encode(), ".html")
        if request.method != "POST" or request.name not in NAMES:
            return Reply(status=HTTPStatus.NOT_FOUND)
        try:
            answer = self.jobs.answer(request.name, json.loads(request.read_body()))
            return Reply(json.dumps(answer).encode(), ".json")
        except Exception as error:  # The page must hear of it, and keep the teacher's work.
            fault = Message("editor.failed", kind=type(error).__name__, text=error)
            refusal = json.dumps({"refused": [in_all_languages(fault)]})
            return Reply(refusal.encode(), ".json", HTTPStatus.BAD_REQUEST)

    def _token(self, request: Request) -> str:
        """The Host check stops DNS rebinding, and the Origin check another site's page."""
        is_ours = request.host in self.hosts and request.origin in (None, f"http://{request.host}")
        return request.query.get("token", "") if is_ours else ""


def editor_page(file: EditedFile, board_id: str) -> str:
    path = file.path
    setup = editor_setup() | {
        "catalogue": catalogue_json(*EDITOR_TOPICS),
        "fileName": path.name,
        "place": file.place,
        "copyName": f"{path.stem}-copy.json",
        "board": board_id,
        "boards": {name: f"{profile[0]}×{profile[1]}" for name, profile in PROFILES.items()},
    }
    return render("web/editor/document.html", title=path.name, data=setup)

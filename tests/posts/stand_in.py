"""A receiver on loopback. Under `/api/webhooks/` it holds a sender to Discord's docs."""

import json
import re
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Condition, Thread
from urllib.parse import parse_qsl, urlsplit

TOKEN = "s3cret-t0ken"
DISCORD_PATH = re.compile(rf"/api/webhooks/1/{TOKEN}(?:/messages/(\d+))?")


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: dict
    raw: bytes

    @property
    def body(self):
        return json.loads(self.raw)


def length(text):
    return len(text.encode("utf-16-le")) // 2


def breaks_a_limit(message):
    embeds = message.get("embeds", [])
    limited = [(message.get("content", ""), 2000), (message.get("thread_name", ""), 100)]
    in_embeds = []
    for embed in embeds:
        in_embeds.append((embed.get("title", ""), 256))
        in_embeds.append((embed.get("description", ""), 4096))
        in_embeds.append((embed.get("footer", {}).get("text", ""), 2048))
    return (
        not (embeds or message.get("content"))
        or len(embeds) > 10
        or any(length(text) > most for text, most in limited + in_embeds)
        or sum(length(text) for text, _ in in_embeds) > 6000
    )


class StandIn:
    def __init__(self, origin):
        self.discord_url = f"{origin}/api/webhooks/1/{TOKEN}"
        self.json_url = f"{origin}/hooks/{TOKEN}"
        self.requests = []
        self.arrived = Condition()
        # The next answers: each is a status, a body and headers, or a function given the socket.
        self.script = []
        self.is_forum = False
        # The channel's messages, and the thread of each, by id.
        self.messages = {}
        self.threads = {}

    def await_requests(self, count):
        with self.arrived:
            assert self.arrived.wait_for(lambda: len(self.requests) >= count, 60)

    def answer(self, request):
        with self.arrived:
            self.requests.append(request)
            self.arrived.notify_all()
            if self.script:
                return self.script.pop(0)
            if request.path.startswith("/api/webhooks/"):
                return *self._as_discord(request), {}
            return 200, {}, {}

    def _as_discord(self, request):
        route = DISCORD_PATH.fullmatch(request.path)
        if not route:
            return 404, {"message": "Unknown Webhook", "code": 10015}
        if not re.fullmatch(r"DiscordBot \(\S+, \S+\)", request.headers["User-Agent"]):
            return 403, {}
        if breaks_a_limit(request.body):
            return 400, {"message": "Invalid Form Body", "code": 50035}
        if request.method == "PATCH":
            return self._edit(request, route[1])
        return self._execute(request)

    def _edit(self, request, message_id):
        thread = request.query.get("thread_id")
        if message_id not in self.messages or self.threads[message_id] != thread:
            return 404, {"message": "Unknown Message", "code": 10008}
        self.messages[message_id] = request.body
        return 200, {"id": message_id}

    def _execute(self, request):
        message_id = str(len(self.requests))
        thread = request.query.get("thread_id")
        if "thread_name" in request.body:
            if thread or not self.is_forum:
                return 400, {"code": 220002 if thread else 220003}
            thread = f"9{message_id}"
        if self.is_forum and not thread:
            return 400, {"code": 220001}
        self.messages[message_id] = request.body
        self.threads[message_id] = thread
        if request.query.get("wait") != "true":
            return 204, None
        return 200, {"id": message_id, "channel_id": thread or "7"}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        url = urlsplit(self.path)
        raw = self.rfile.read(int(self.headers["Content-Length"]))
        request = Request(self.command, url.path, dict(parse_qsl(url.query)), self.headers, raw)
        answer = self.server.stand_in.answer(request)
        with suppress(OSError):
            if callable(answer):
                answer(self.connection)
            else:
                self._send(*answer)

    do_PATCH = do_POST  # noqa: N815

    def _send(self, status, body, headers):
        content = b"" if body is None else json.dumps(body).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(content)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *args):
        pass


@contextmanager
def listening(tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        scheme = "http"
        if tls:
            scheme = "https"
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.stand_in = StandIn(f"{scheme}://127.0.0.1:{server.server_port}")
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server.stand_in
        finally:
            server.shutdown()

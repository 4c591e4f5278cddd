"""A web server on loopback whose answers a test scripts."""

import contextlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

# A proxy from the caller's environment must not come between benchrun and the server.
DIRECT = {"no_proxy": "*", "NO_PROXY": "*"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.form = dict(parse_qsl(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()))
        self.server.requests.append(self)
        answer = self.server.routes.get(self.path)
        with contextlib.suppress(ConnectionError):
            if answer is None:
                self.reply(b"", 404)
            elif callable(answer):
                answer(self)
            else:
                self.reply_range(answer)

    do_POST = do_GET

    def reply(self, body, status=200, cut_at=None, **headers):
        """With `cut_at`, announces the whole body and sends only its start."""
        self.send_response(status)
        for name, value in ({"Content_Length": len(body)} | headers).items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body[:cut_at])

    def reply_range(self, body, cut_at=None):
        start = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").rstrip("-"))
        if start == 0:
            self.reply(body, cut_at=cut_at)
        elif start >= len(body):
            self.reply(b"", 416)
        else:
            self.reply(body[start:], 206, cut_at, Content_Range=f"bytes {start}-{len(body) - 1}/{len(body)}")

    def stall(self):
        self.server.closing.wait()

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serve():
    """`routes` maps a path to bytes, or to a function of the Handler; `requests` holds the Handlers so far."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.routes, server.requests, server.closing = {}, [], threading.Event()
    server.url = f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield server
    finally:
        server.closing.set()
        server.shutdown()
        server.server_close()

"""A stand-in for a registry and for OSV on the loopback address, written from their API docs."""

from __future__ import annotations

import json
import os
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import unquote

from hookkit.testing import Json, Sandbox


class MockServices:
    """`packages` gives each release's age in hours. `asked` keeps what the hook sent."""

    def __init__(self, packages: dict[str, dict[str, float]]) -> None:
        self.packages = packages
        self.reports: dict[tuple[str, str], Json] = {}  # OSV's, by name and version
        self.asked: list[str] = []
        services = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                sent = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
                services.asked.append(f"{unquote(self.path)} {sent}".strip())
                status, headers, body = services.answer(unquote(self.path), sent)
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

            do_POST = do_CONNECT = do_GET  # noqa: N815

            def log_message(self, *_: Any, **__: Any) -> None:
                return

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def stand_in_for_the_public_ones(self, sandbox: Sandbox, **settings: object) -> None:
        """Also becomes the proxy, so that nothing can reach a real service by mistake."""
        urls = {"pypi_url": f"{self.url}/simple", "npm_url": self.url, "osv_url": self.url}
        sandbox.set_policy({"package-check": {**urls, **settings}})
        sandbox.env.update(http_proxy=self.url, https_proxy=self.url, no_proxy="127.0.0.1")
        sandbox.env.update(PIP_CONFIG_FILE=os.devnull, NPM_CONFIG_GLOBALCONFIG=os.devnull)
        sandbox.env["XDG_CONFIG_DIRS"] = str(sandbox.write("system/uv/uv.toml", "").parents[1])

    def answer(self, path: str, sent: str) -> tuple[int, dict[str, str], bytes]:
        name = path.removeprefix("/simple").strip("/")
        if path == "/v1/query":
            query = json.loads(sent)
            report = self.reports.get((query["package"]["name"], query["version"]))
            document: Json = {"vulns": [report]} if report else {}
        elif name in self.packages:
            describe = _simple_page if path.startswith("/simple/") else _packument
            document = describe(name, {v: _ago(age) for v, age in self.packages[name].items()})
        else:
            return 404, {}, b'{"error": "Not found"}'
        return 200, {"Content-Type": "application/json"}, json.dumps(document).encode()

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()


def _ago(hours: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S.000Z", time.gmtime(time.time() - hours * 3600))


def _simple_page(name: str, times: dict[str, str]) -> Json:
    stem = name.replace("-", "_")
    files = [
        {"filename": f"{stem}-{version}{end}", "upload-time": at, "yanked": False}
        for version, at in times.items()
        for end in ("-py3-none-any.whl", ".tar.gz")
    ]
    return {"meta": {"api-version": "1.1"}, "name": name, "versions": list(times), "files": files}


def _packument(name: str, times: dict[str, str]) -> Json:
    versions = {version: {"name": name, "version": version} for version in times}
    tags = {"latest": list(times)[-1]}
    return {"name": name, "dist-tags": tags, "versions": versions, "time": times}

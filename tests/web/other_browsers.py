"""Drives WebKit and Firefox with WebDriver's commands, since Playwright needs its own builds of them."""

import json
import os
import socket
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection

PATIENCE_SECONDS = 120  # for a loaded machine
RETURN = "\ue006"


def eventually(attempt, describe=lambda: "it never happened"):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := attempt()):
        assert time.monotonic() < deadline, describe()
        time.sleep(0.1)
    return result


class Browser:
    """`send` takes a command's path in WebDriver, its name in Firefox's Marionette, and its fields."""

    def __init__(self, send):
        self.send = send

    def run(self, script, *values):
        return self.send("execute/sync", "ExecuteScript", script=script, args=values)

    def text(self, where):
        return self.run("return document.querySelector(arguments[0])?.textContent ?? ''", where)

    def see(self, words, where="#screen-text"):
        eventually(lambda: words in self.text(where), lambda: (self.text(where), self.text("#loader")))

    def go(self, address):
        for url in "about:blank", address:
            self.send("url", "Navigate", url=url)
        eventually(lambda: not self.text("body.loading") or self.run("return !!progress.hidden"))
        assert not self.text("body.loading"), self.text("#loader")

    def type(self, keys):
        presses = [
            {"type": kind, "value": key}
            for key in keys.replace("\n", RETURN)
            for kind in ("keyDown", "keyUp")
        ]
        self.send("actions", "PerformActions", actions=[{"type": "key", "id": "keys", "actions": presses}])

    def click(self, where):
        x, y = self.run(
            """const target = document.querySelector(arguments[0]);
            target.scrollIntoView({ block: "nearest" });
            const { x, y, width, height } = target.getBoundingClientRect();
            return [x + width / 2, y + height / 2].map(Math.round);""",
            where,
        )
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        moves = [{"type": "pointerMove", "x": x, "y": y}, *presses]
        self.send("actions", "PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": moves}])


@contextmanager
def _running(*command, env=None, **options):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=os.environ | (env or {}), **quiet | options) as process:
        try:
            yield process
        finally:
            process.terminate()


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def _connected(port):
    try:
        return socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS)
    except ConnectionRefusedError:
        return None


@contextmanager
def webkit(folder):
    def request(method, path, fields):
        connection = HTTPConnection("127.0.0.1", port, PATIENCE_SECONDS)
        connection.request(method, path, json.dumps(fields))
        with connection.getresponse() as response:
            value = json.load(response)["value"]
            assert response.status == 200, value
        return value

    port = _free_port()
    with _running(
        "Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", stdout=subprocess.PIPE
    ) as display:
        env = {"DISPLAY": f":{int(display.stdout.readline())}", "HOME": str(folder)}
        with _running("WebKitWebDriver", f"--port={port}", env=env):
            eventually(lambda: _connected(port)).close()
            session = "/session/" + request("POST", "/session", {"capabilities": {}})["sessionId"]
            try:
                yield Browser(lambda path, _, **fields: request("POST", f"{session}/{path}", fields))
            finally:
                request("DELETE", session, {})


@contextmanager
def firefox(folder):
    def receive():
        return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1) or b":", b":")))))

    def send(_, name, **fields):
        message = json.dumps([0, 0, f"WebDriver:{name}", fields]).encode()
        connection.sendall(b"%d:%s" % (len(message), message))
        _, _, error, result = receive()
        assert not error, error
        return result.get("value")

    port = _free_port()
    (folder / "user.js").write_text(f'user_pref("marionette.port", {port});', encoding="utf-8")
    with (
        _running("firefox-esr", "--headless", "--marionette", "--profile", folder, env={"HOME": str(folder)}),
        eventually(lambda: _connected(port)) as connection,
        connection.makefile("rb") as stream,
    ):
        receive()
        send("", "NewSession")
        yield Browser(send)

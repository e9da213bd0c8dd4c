"""Calls the page's Python as the page does, with no browser."""

import json
from base64 import b64encode

from emu.web.live.app import App

SIGHTS = {part: [0, 60] for part in ("listing", "variables", "view")}


def encoded(name, data):
    return [name, b64encode(data).decode()]


class Client:
    def __init__(self, app=App, fragment="", storage=None, file=None, parts=()):
        self.app = app()
        self.storage = {} if storage is None else storage
        self.other_tabs = []
        self.state = {}
        self.call("start", "test", self.storage, file and encoded(*file), parts)
        self.call("follow", fragment)
        self.tick()

    def reply(self, *request):
        reply = json.loads(self.app.answer(json.dumps(request)))
        for key, entry in reply.get("store", {}).items():
            self.storage[key] = entry
            if entry is None:
                del self.storage[key]
            for tab in self.other_tabs:
                tab.call("stored_elsewhere", key, entry)
        return reply

    def call(self, *request):
        return self.reply(*request).get("result")

    def tick(self, frames=1):
        """Let frames pass. The clock on the wall has hardly moved, so the machine is given time directly."""
        for _ in range(frames):
            if not self.app.session.paused:
                self.app.session.advance(100_000)
            self.state |= self.call("tick", SIGHTS) or {}

    def settle(self):
        self.tick(20)
        self.state |= self.call("tick", SIGHTS | {"state": [0, 2]})  # a scroll makes the inspector look now

    def type(self, keys):
        for key in keys.replace("\n", "\r"):
            self.call("key", key, False)
            self.tick()
        self.settle()

    def enter(self, lines):
        self.call("paste", lines)
        self.settle()

    def open(self, name, data):
        self.call("open", [encoded(name, data)])
        self.settle()

    @property
    def screen(self):
        return self.state["text"].split("\n")

    @property
    def document(self):
        return self.state["document"]["text"]

    @property
    def message(self):
        self.tick()
        return self.state["message"]

    def rows(self, part):
        """The text of each row of a part of the inspector."""
        rows = map(json.loads, self.state[f"part {part}"]["rows"])
        return ["".join(text for cell in row for text, _ in cell.get("spans", ())) for row in rows]

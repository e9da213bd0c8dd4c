"""Uses the page in a browser, as a person would."""

from base64 import b64encode
from copy import copy

from benchmarks.web.browser import WATCHER
from tests.support import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
PATIENCE_MS = 120_000  # for a loaded machine
# A script that takes the loudspeaker's place.
LISTEN = """window.loudest = 0;
AudioBufferSourceNode.prototype.start = function () {
    window.loudest = Math.max(window.loudest, ...this.buffer.getChannelData(0));
}"""


class Visit:
    def __init__(self, browser, address, width=1280, height=720, before="", **options):
        self.faults = []
        self.requests = []
        self._site = address.partition("#")[0]
        context = browser.new_context(
            viewport={"width": width, "height": height}, **{"service_workers": "block", **options}
        )
        context.set_default_timeout(PATIENCE_MS)
        context.route("**/*", self._allow_only_the_site)
        self._open(context, address, before)

    def _open(self, context, address, before=""):
        self.page = page = context.new_page()
        page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.add_init_script(path=WATCHER)
        page.add_init_script(before or ";")
        page.goto(address)
        self._wait_until_loaded()

    def in_another_tab(self):
        other = copy(self)
        other._open(self.page.context, self.page.url)
        return other

    def _allow_only_the_site(self, route):
        self.requests.append(route.request.url)
        if route.request.url.removeprefix("blob:").startswith((self._site, "null/")):
            route.continue_()
        else:
            self.faults.append(f"an outside request: {route.request.url}")
            route.abort()

    def _wait_until_loaded(self):
        self.page.wait_for_selector("body:not(.loading), #progress[hidden]", state="attached")
        assert self.page.is_hidden("#loader"), self.page.inner_text("#loader")

    def reload(self):
        self.page.reload()
        self._wait_until_loaded()

    @property
    def screen(self):
        return self.page.text_content("#screen-text").split("\n")

    def see(self, words, where="#screen-text"):
        """Wait until an element holds some words."""
        try:
            self.page.wait_for_function(
                "([where, words]) => document.querySelector(where)?.textContent.includes(words)",
                arg=[where, words],
            )
        except Exception as error:
            raise AssertionError(
                f"no {words!r} in {where}: {self.page.text_content(where)!r}", self.faults
            ) from error

    def click(self, name, within="body"):
        self.page.locator(within).get_by_role("button", name=name, exact=True).click()

    def let_frames_pass(self, count=30):
        """For a check that something does not happen."""
        self.page.wait_for_function(f"watcher.frames > {self.page.evaluate('watcher.frames') + count}")

    def rewind(self, fraction=0):
        self.page.locator("#history").fill(str(fraction))
        self.see("Go on", "#pause")

    def type(self, keys):
        self.page.keyboard.type(keys)

    def write(self, listing):
        """Type a listing over whatever is in the editor."""
        self.page.get_by_role("textbox", name="The listing").click()
        self.page.keyboard.press("Control+a")
        self.type(listing)

    def drop(self, name, data):
        files = self.page.evaluate_handle(
            """([name, data]) => {
                const files = new DataTransfer();
                files.items.add(new File([Uint8Array.from(atob(data), (each) => each.charCodeAt(0))], name));
                return files;
            }""",
            [name, b64encode(data).decode()],
        )
        self.page.dispatch_event("#screen", "drop", {"dataTransfer": files})

    def download(self, button):
        with self.page.expect_download() as download:
            self.click(button)
        return download.value.suggested_filename, download.value.path().read_bytes()

    def shared_link(self):
        self.click("Share")
        self.page.wait_for_selector("#sharing[open]")
        link = self.page.input_value("#link")
        self.click("Close", "#sharing")
        return link

    def serious_faults(self):
        """Return what axe-core finds to be serious or critical."""
        if not self.page.evaluate("'axe' in window"):
            self.page.add_script_tag(path=AXE)
        found = self.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        serious = (each for each in found if each["impact"] in ("serious", "critical"))
        return [(each["id"], node["html"]) for each in serious for node in each["nodes"]]

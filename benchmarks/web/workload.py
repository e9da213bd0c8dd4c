"""Runs both here and in the browser, so it imports only what the page has."""

from emu import Machine


def run(listings: list[str]) -> list[str]:
    """Run each listing, and return what each printed."""
    outputs = []
    for listing in listings:
        machine = Machine()
        machine.load(listing)
        machine.start()
        outputs.append(machine.run(max_seconds=100_000).output)
    return outputs

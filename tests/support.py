import json
from pathlib import Path

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"


def recordings(*names):
    """The cases of the named files in data/recordings, whose README describes their fields."""
    texts = ((DATA / "recordings" / f"{name}.jsonl").read_text() for name in names)
    return [json.loads(line) for text in texts for line in text.split("\n") if line]


def run(machine, listing, keys="", seed=None, max_seconds=600):
    machine.load(listing)
    machine.start(seed)
    machine.type(keys)
    return machine.run(max_seconds)

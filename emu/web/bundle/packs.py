"""A pack holds named files, in a form that a browser opens in a few lines (page/loader.js).

It is the gzip of one line of JSON, which gives each file's name and size, and then of the files in turn.
"""

import gzip
import json
from collections.abc import Mapping


def pack(files: Mapping[str, bytes]) -> bytes:
    index = json.dumps([[name, len(data)] for name, data in files.items()])
    return gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), compresslevel=6, mtime=0)

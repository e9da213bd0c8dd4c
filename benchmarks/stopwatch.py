"""Runs a command, then adds a line to its stderr: its processor seconds and its peak memory in bytes.

A process inherits the peak memory of the one that starts it, so this one is kept as small as Python gets.
"""

import os
import sys

if __name__ == "__main__":
    _, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"\n{usage.ru_utime + usage.ru_stime} {peak}", file=sys.stderr)
    sys.exit(os.waitstatus_to_exitcode(status))

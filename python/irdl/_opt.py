"""The `irdl-opt` command."""

import signal
import sys

from irdl._core import BUNDLED


def main() -> int:
    # Python's own handler would only run after the tool has finished.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return 0 if BUNDLED.run_opt(sys.argv[1:]) else 1

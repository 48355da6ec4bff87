"""Announces each new file in a folder: python3 notifier.py ~/Downloads | dot64 say -

If a console is running, it keeps the panel between announcements.
"""

import os
import sys
import time


def main(folder: str) -> None:
    known = set(os.listdir(folder))
    print(f"Watching {folder}", file=sys.stderr)
    while True:
        time.sleep(0.5)
        names = set(os.listdir(folder))
        for name in sorted(names - known):
            print(name, flush=True)
        known = names


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else ".")

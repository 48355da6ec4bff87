"""A clock: python3 clock.py | dot64 show -

It shows the hours and the minutes in turn. The bottom row fills up as the minute passes.
"""

import signal
import time

DIGITS = [
    "fff f0f f0f f0f fff",
    "0f0 ff0 0f0 0f0 fff",
    "fff 00f fff f00 fff",
    "fff 00f 0ff 00f fff",
    "f0f f0f fff 00f 00f",
    "fff f00 fff 00f fff",
    "fff f00 fff f0f fff",
    "fff 00f 00f 00f 00f",
    "fff f0f fff f0f fff",
    "fff f0f fff 00f fff",
]


def picture(hour: int, minute: int, second: int) -> str:
    """Returns eight rows of eight hex digits. 0 is an LED that is off, and f is the brightest."""
    shows_hour = second % 4 < 2
    tens, ones = divmod(hour if shows_hour else minute, 10)
    rows = [f"{a}0{b}0" for a, b in zip(DIGITS[tens].split(), DIGITS[ones].split())]
    # A line under the left digit marks the hours, and one under the right the minutes.
    mark = "66600000" if shows_hour else "00006660"
    bar = ("6" * (second * 8 // 60 + 1)).ljust(8, "0")
    return "/".join([*rows, "00000000", mark, bar])


def main() -> None:
    # When dot64 ends and closes the pipe, exit quietly instead of printing a traceback.
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    while True:
        now = time.localtime()
        # Without flush, Python buffers a few thousand characters before it writes to a pipe.
        print(picture(now.tm_hour, now.tm_min, min(now.tm_sec, 59)), flush=True)
        time.sleep(1 - time.time() % 1)


if __name__ == "__main__":
    main()

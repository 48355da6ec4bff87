"""Runs the examples against the simulator in tmux. DOT64_SIM names its binary."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path

import clock

HERE = Path(__file__).parent
SIMULATOR = shlex.quote(os.environ.get("DOT64_SIM", "dot64-sim"))
PYTHON = shlex.quote(sys.executable)
# How a terminal without colour draws the levels that the examples use.
LEVELS = str.maketrans({"·": "0", "◦": "3", "•": "6", "●": "f", " ": None})


class Examples(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        # These folders keep the tests away from the user's saves and from any running simulator.
        places = dict.fromkeys(["XDG_RUNTIME_DIR", "XDG_DATA_HOME"], str(self.folder))
        settings = {"DOT64_DEVICES": "none", "NO_COLOR": "1", "LANG": "C.UTF-8"}
        self.environment = {**os.environ, **places, **settings}
        self.addCleanup(self.tmux, "kill-server")

    def tmux(self, *words: str) -> str:
        command = ["tmux", "-u", "-f", os.devnull, "-S", str(self.folder / "tmux"), *words]
        return subprocess.check_output(command, env=self.environment, cwd=HERE, encoding="utf-8")

    def start(self, name: str, command: str) -> None:
        self.tmux("new-session", "-d", "-s", name, "-x", "80", "-y", "24", f"{command}; cat")

    def screen(self, name: str) -> str:
        return self.tmux("capture-pane", "-p", "-t", name)

    def picture(self) -> str:
        rows = self.screen("panel").splitlines()[1:9]
        return "/".join(row[1:18].translate(LEVELS) for row in rows)

    def wait(self, is_so: Callable[[], bool]) -> None:
        deadline = time.monotonic() + 20
        while not is_so():
            self.assertLess(time.monotonic(), deadline, self.screen("panel"))
            time.sleep(0.02)

    def start_console(self) -> None:
        self.start("panel", f"{SIMULATOR} --terminal")
        self.wait(lambda: "Snake" in self.screen("panel"))

    def steer_and_quit(self, script: str) -> None:
        self.wait(lambda: self.picture().endswith("/000f0000"))
        self.tmux("send-keys", "-t", "panel", "Left")
        self.wait(lambda: self.picture().endswith("/00f00000"))
        self.tmux("send-keys", "-t", "panel", "Escape")
        self.wait(lambda: "Score:" in self.screen(script))
        self.assertNotIn("Traceback", self.screen(script))

    def test_the_clock_shows_the_time(self) -> None:
        self.assertEqual(
            clock.picture(17, 0, 29),
            "0f00fff0/ff0000f0/0f0000f0/0f0000f0/fff000f0/00000000/66600000/66660000",
        )
        self.start("panel", f"{PYTHON} clock.py | {SIMULATOR} show - --terminal")
        self.wait(lambda: self.picture() == clock.picture(*time.localtime()[3:6]))

    def test_the_notifier_interrupts_the_console_for_a_new_file(self) -> None:
        self.start_console()
        watch = f"{PYTHON} notifier.py {self.folder}"
        self.start("script", f"{watch} | {SIMULATOR} say - --send --speed 60")
        self.wait(lambda: "Watching" in self.screen("script"))
        self.assertNotIn("A message", self.screen("panel"))
        (self.folder / "homework.pdf").touch()
        self.wait(lambda: "A message" in self.screen("panel"))
        self.wait(lambda: "A message" not in self.screen("panel"))

    def test_the_game_is_played_alone(self) -> None:
        self.start("panel", f"{PYTHON} dodge.py {SIMULATOR} --terminal")
        self.steer_and_quit("panel")

    def test_the_game_is_played_through_the_console(self) -> None:
        self.start_console()
        self.start("script", f"{PYTHON} dodge.py {SIMULATOR} --send")
        self.steer_and_quit("script")
        self.wait(lambda: "A program" not in self.screen("panel"))
        self.assertIn("Snake", self.screen("panel"))

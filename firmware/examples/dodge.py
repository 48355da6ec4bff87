"""A game: steer through the gaps with Left and Right. Esc or Back quits.

On a Pi:  python3 dodge.py
On a PC:  python3 dodge.py dot64-sim
"""

import random
import subprocess
import sys
import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass

SIDE = 8
GAP = 3
FRAMES_PER_SECOND = 30


@dataclass
class Game:
    player: int = 3
    wall: int = 0
    gap: int = 2
    score: int = 0
    frames: int = 0
    is_over: bool = False

    def press(self, button: str) -> None:
        step = {"left": -1, "right": 1}.get(button, 0)
        self.player = min(max(self.player + step, 0), SIDE - 1)

    def update(self) -> None:
        self.frames += 1
        if self.frames < max(3, 12 - self.score):
            return
        self.frames = 0
        self.wall += 1
        if self.wall == SIDE - 1:
            self.is_over = not self.gap <= self.player < self.gap + GAP
        elif self.wall == SIDE:
            self.wall, self.gap = 0, random.randrange(SIDE - GAP + 1)
            self.score += 1

    def picture(self) -> str:
        rows = [["0"] * SIDE for _ in range(SIDE)]
        rows[self.wall] = list(("6" * self.gap + "0" * GAP).ljust(SIDE, "6"))
        rows[SIDE - 1][self.player] = "f"
        return "/".join("".join(row) for row in rows)


def read_buttons(lines: Iterable[str], game: Game) -> None:
    """Passes presses to the game. dot64 prints a line such as "left down" or "left up"."""
    for line in lines:
        button, change = line.split()
        if change == "down":
            game.press(button)


def main(program: str = "dot64", *options: str) -> None:
    game = Game()
    command = [program, "show", "-", "--keys", "--latest", *options]
    panel = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    # Reading blocks until the next button, so it runs on its own thread.
    threading.Thread(target=read_buttons, args=(panel.stdout, game), daemon=True).start()
    assert panel.stdin is not None
    try:
        with panel.stdin:
            while not game.is_over:
                game.update()
                print(game.picture(), file=panel.stdin, flush=True)
                time.sleep(1 / FRAMES_PER_SECOND)
    except BrokenPipeError:
        pass  # The player has quit.
    if panel.wait() == 0 and game.is_over:
        subprocess.run([program, "say", str(game.score), "--still", *options], check=False)
    print("Score:", game.score)


if __name__ == "__main__":
    main(*sys.argv[1:])

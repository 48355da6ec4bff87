// Connects the emulated Pico's USB port to real programs, through a pseudo-terminal that socat makes.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { UsbTerminal } from "./inputs.js";

/** Nothing is timed. This timeout only ends a test that would otherwise hang. */
const TIMEOUT_MILLISECONDS = 90_000;
const STEP_MILLISECONDS = 4;
const PROGRAMS = new URL("../../../../target/debug/", import.meta.url).pathname;

export class Cable {
  #pico;
  #terminal;
  #folder = mkdtempSync(path.join(tmpdir(), "dot64-cable-"));
  /** @type {import("node:child_process").ChildProcessWithoutNullStreams | undefined} */
  #socat;
  /** @type {import("node:child_process").ChildProcess[]} */
  #programs = [];
  /** What all the programs have printed. */
  #log = "";
  port = path.join(this.#folder, "port");

  /**
   * Plugs the cable in when the Pico starts. As on a real PC, the port vanishes at each restart.
   * @param {import("./pico.js").Pico} pico
   * @param {{ after: (cleanUp: () => void) => void }} test
   */
  constructor(pico, test) {
    this.#pico = pico;
    this.#terminal = new UsbTerminal(pico);
    this.#terminal.onBytes = (bytes) => this.#socat?.stdin.write(bytes);
    pico.parts.push(() => this.plugIn());
    test.after(() => {
      this.pull();
      this.#programs.forEach((program) => program.kill("SIGKILL"));
      rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
    });
  }

  plugIn() {
    this.pull();
    const socat = (this.#socat = spawn("socat", ["STDIO", `PTY,link=${this.port},rawer`]));
    socat.stdin.on("error", () => {});
    socat.stdout.on("data", (bytes) => this.#socat === socat && this.#terminal.write(bytes));
  }

  /** The Pico is told nothing, as if it had a supply of its own. */
  pull() {
    this.#socat?.kill("SIGKILL");
    this.#socat = undefined;
    rmSync(this.port, { force: true });
  }

  /**
   * Starts a program that `cargo test` has built, with `--on` and this port.
   * @param {string} name
   * @param {string[]} words
   */
  start(name, ...words) {
    const places = { XDG_RUNTIME_DIR: this.#folder, XDG_DATA_HOME: this.#folder };
    const env = { ...places, DOT64_DEVICES: "none" };
    const child = spawn(PROGRAMS + name, [...words, "--on", this.port], { env, cwd: this.#folder });
    const program = { child, said: "", status: /** @type {number | null | undefined} */ (undefined) };
    for (const stream of [child.stdout, child.stderr])
      stream.on("data", (text) => ([program.said, this.#log] = [program.said + text, this.#log + text]));
    child.on("close", (status) => (program.status = status));
    this.#programs.push(child);
    return program;
  }

  /**
   * Runs a program to its end.
   * @param {string} name
   * @param {string[]} words
   */
  async run(name, ...words) {
    const program = this.start(name, ...words);
    await this.until(() => program.status !== undefined);
    return program;
  }

  /**
   * Runs the Pico until the condition holds. Its clock never gains on the PC's, so a busy PC does not look silent.
   * @param {() => unknown} condition
   */
  async until(condition) {
    for (const start = Date.now(); !condition(); await sleep(1)) {
      assert.ok(Date.now() - start < TIMEOUT_MILLISECONDS, `timed out waiting for ${condition}\n${this.#log}`);
      const step = Date.now();
      this.#pico.run(STEP_MILLISECONDS);
      await sleep(Math.max(0, step + STEP_MILLISECONDS - Date.now()));
    }
  }
}

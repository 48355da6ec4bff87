// Drives the system's Firefox and WebKit, which Playwright cannot do because it needs its own builds
// of them. Both take WebDriver's commands: WebKit over HTTP, and Firefox over its Marionette socket.
// A client library would also need geckodriver, which Debian 12 does not have.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { on, once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

/** Only a hang takes this long. */
const HANG_MS = 60_000;

/** The name of each command in Marionette, and its method and path in HTTP. */
const COMMANDS = /** @type {const} */ ({
  navigate: ["WebDriver:Navigate", "POST", "url"],
  refresh: ["WebDriver:Refresh", "POST", "refresh"],
  execute: ["WebDriver:ExecuteScript", "POST", "execute/sync"],
  find: ["WebDriver:FindElement", "POST", "element"],
  click: ["WebDriver:ElementClick", "POST", "element/:id/click"],
  act: ["WebDriver:PerformActions", "POST", "actions"],
  resize: ["WebDriver:SetWindowRect", "POST", "window/rect"],
  screenshot: ["WebDriver:TakeScreenshot", "GET", "screenshot"],
});

/**
 * @typedef {object} Browser
 * @property {string} version
 * @property {(command: keyof typeof COMMANDS, parameters?: Record<string, unknown>) => Promise<any>} send
 * @property {() => Promise<void>} quit
 */

/**
 * Calls `read` until it gives the expected value. After a hang, it fails with the last difference.
 * @template T
 * @param {() => T | Promise<T>} read
 * @param {T} expected
 */
export async function eventually(read, expected) {
  const deadline = performance.now() + HANG_MS;
  let actual;
  while (!isDeepStrictEqual((actual = await read()), expected) && performance.now() < deadline) await sleep(20);
  assert.deepEqual(actual, expected);
}

/** An X server and a home folder for one test. Its programs and files are removed when the test ends. */
export class Desktop {
  home = mkdtempSync(path.join(tmpdir(), "dot64-"));
  /** @type {NodeJS.ProcessEnv} */
  #env = { PATH: process.env.PATH, HOME: this.home, TMPDIR: this.home, LANG: "C.UTF-8" };
  /** @type {(() => Promise<unknown>)[]} */
  #stops = [];

  /** @param {import("node:test").TestContext} test */
  static async start(test) {
    const desktop = new Desktop();
    test.after(async () => {
      for (const stop of desktop.#stops.reverse()) await stop();
      rmSync(desktop.home, { recursive: true, maxRetries: 10 });
    });
    const server = await desktop.run("Xvfb", ["-displayfd", "1", "-noreset", "-screen", "0", "1600x1000x24"]);
    await eventually(() => /^\d+\n/.test(server.output()), true);
    desktop.#env.DISPLAY = `:${parseInt(server.output())}`;
    return desktop;
  }

  /**
   * Starts a program. It gets none of the user's environment, such as proxies or the session bus.
   * @param {string} program
   * @param {string[]} words
   * @param {NodeJS.ProcessEnv} env
   */
  async run(program, words, env = {}) {
    const child = spawn(program, words, { env: { ...this.#env, ...env }, stdio: ["ignore", "pipe", "pipe"] });
    let [output, errors] = ["", ""];
    child.stdout.on("data", (text) => (output += text));
    child.stderr.on("data", (text) => (errors += text));
    // The browsers print many harmless warnings, so these are shown only if the program fails.
    child.on("close", (status) => status !== 0 && !child.killed && console.error(`${program} failed:\n${errors}`));
    await once(child, "spawn");
    const exit = once(child, "exit");
    this.#stops.push(() => (child.kill(), exit));
    return { exit, output: () => output };
  }
}

/** These keep Firefox from looking up or calling its own services, even before `--offline` applies. */
const FIREFOX_PREFERENCES = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "browser.newtabpage.enabled": false,
  "browser.startup.page": 0,
  "media.gmp-manager.updateEnabled": false,
};

/**
 * Starts Firefox. Each start on the same desktop has the same profile.
 * @param {Desktop} desktop
 * @returns {Promise<Browser>}
 */
export async function firefox(desktop) {
  const profile = path.join(desktop.home, "firefox");
  mkdirSync(profile, { recursive: true });
  // With port 0, Firefox chooses a free port and writes it to a file.
  const preferences = Object.entries({ ...FIREFOX_PREFERENCES, "marionette.port": 0 });
  const lines = preferences.map(([name, value]) => `user_pref("${name}", ${value});\n`);
  writeFileSync(path.join(profile, "user.js"), lines.join(""));
  const portFile = path.join(profile, "MarionetteActivePort");
  rmSync(portFile, { force: true });
  const { exit } = await desktop.run("firefox-esr", ["--offline", "--no-remote", "--marionette", "--profile", profile]);
  const port = () => (existsSync(portFile) ? Number(readFileSync(portFile, "utf8")) : 0);
  await eventually(() => port() > 0, true);

  const socket = connect(port(), "127.0.0.1");
  const messages = marionetteMessages(socket);
  // The first message is a greeting.
  await messages.next();
  let count = 0;
  /** @type {(name: string, parameters: object) => Promise<any>} */
  const call = async (name, parameters) => {
    const json = JSON.stringify([0, ++count, name, parameters]);
    socket.write(`${Buffer.byteLength(json)}:${json}`);
    const { value: reply } = await messages.next();
    assert(reply, `Firefox closed the connection during ${name}`);
    const [, , error, result] = reply;
    assert(!error, `${name}: ${error?.error}: ${error?.message}`);
    return result;
  };
  const { capabilities } = await call("WebDriver:NewSession", {});
  return {
    version: capabilities.browserVersion,
    send: async (command, parameters = {}) => (await call(COMMANDS[command][0], parameters))?.value,
    async quit() {
      await call("Marionette:Quit", {});
      await exit;
    },
  };
}

/**
 * Splits Marionette's stream into messages. Each is its length in bytes, a colon, and then JSON.
 * @param {import("node:net").Socket} socket
 * @returns {AsyncGenerator<any, void>}
 */
async function* marionetteMessages(socket) {
  let unread = Buffer.alloc(0);
  for await (const [bytes] of on(socket, "data", { close: ["close"] })) {
    unread = Buffer.concat([unread, bytes]);
    for (let start; (start = unread.indexOf(":") + 1) > 0;) {
      const end = start + Number(unread.toString("ascii", 0, start - 1));
      if (unread.length < end) break;
      yield JSON.parse(unread.toString("utf8", start, end));
      unread = unread.subarray(end);
    }
  }
}

/**
 * Starts WebKitGTK's MiniBrowser. Under WebDriver it keeps its storage only in memory.
 * @param {Desktop} desktop
 * @returns {Promise<Browser>}
 */
export async function webkit(desktop) {
  const port = await freePort();
  await desktop.run("WebKitWebDriver", [`--port=${port}`, "--host=127.0.0.1"]);
  /** @type {(method: string, route: string, parameters?: object) => Promise<any>} */
  const call = async (method, route, parameters = {}) => {
    const body = method === "POST" ? JSON.stringify(parameters) : undefined;
    const response = await fetch(`http://127.0.0.1:${port}/${route}`, { method, body });
    const { value } = await response.json();
    assert(response.ok, `${route}: ${value?.error}: ${value?.message}`);
    return value;
  };
  await eventually(() => call("GET", "status").then(({ ready }) => ready, String), true);
  const { sessionId, capabilities } = await call("POST", "session", { capabilities: {} });
  return {
    version: capabilities.browserVersion,
    send(command, parameters = {}) {
      const [, method, route] = COMMANDS[command];
      return call(method, `session/${sessionId}/${route.replace(":id", String(parameters.id))}`, parameters);
    },
    quit: () => call("DELETE", `session/${sessionId}`),
  };
}

/** WebKitWebDriver cannot choose a free port itself. */
async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

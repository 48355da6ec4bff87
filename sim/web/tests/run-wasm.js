#!/usr/bin/env node
// Cargo's runner for tests in WebAssembly. The tests cannot print there, and a failure is a trap.

import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2] ?? ""));
const main = /** @type {(argc: number, argv: number) => number} */ (instance.exports.main);
process.exitCode = main(0, 0);

// Has an unmodified Node port draw the listing's random numbers, and never sleep.
// NODE_OPTIONS names this file.
"use strict";

const fs = require("node:fs");
const timers = require("node:timers");
const promises = require("node:timers/promises");

const numbers = fs.readFileSync(String(process.env.APPLESOFT_RND), "ascii").trim().split("\n");
const log = fs.openSync(String(process.env.APPLESOFT_DRAWS), "a");
const spared = String(process.env.APPLESOFT_SPARED).split("\n");
const { random: own } = Math;
let drawn = 0;

Math.random = () => {
  const caller = String(new Error().stack).split("\n")[2] ?? "";
  const place = /([^/\\( ]+:\d+):\d+\)?$/.exec(caller)?.[1] ?? "?";
  if (spared.includes(place)) {
    return own();
  }
  fs.writeSync(log, `${fs.fstatSync(1).size} ${place}\n`);
  if (drawn === numbers.length) {
    throw new Error("the port has drawn far more random numbers than the listing");
  }
  return Number(numbers[drawn++]);
};

const { setTimeout: later } = timers;
const { setTimeout: sleep } = promises;

/** @type {(callback: (...values: unknown[]) => void, delay?: number, ...values: unknown[]) => unknown} */
const soon = (callback, _delay, ...values) => later(callback, 0, ...values);
/** @type {(delay?: number, value?: unknown) => Promise<unknown>} */
const noSleep = (_delay, value) => sleep(0, value);

Object.assign(soon, { [require("node:util").promisify.custom]: noSleep });
Object.assign(globalThis, { setTimeout: soon });
Object.assign(timers, { setTimeout: soon });
Object.assign(promises, { setTimeout: noSleep });
require("node:module").syncBuiltinESMExports();

// Waiting for a value that nothing will change is the usual way to sleep without a callback.
const { wait } = Atomics;
/** @type {(array: Int32Array, index: number, value: number, delay?: number) => string} */
const noWait = (array, index, value, delay) => wait(array, index, value, delay === undefined ? delay : 0);
Object.assign(Atomics, { wait: noWait });

// John and Matthew Price's Undercut player, ported to JavaScript. Check it against their listing with
//
//     undercut verify -- node examples/undercut.mjs
//
// Each round it prints its pick, and then reads the human's. Line numbers refer to basic/undercut.bas.

import { readFileSync } from "node:fs";
import process from "node:process";
import { createInterface } from "node:readline";

// Applesoft's arithmetic, as far as the listing needs it: docs/reference/numbers.md has the rules.
// With JavaScript's own numbers, a near-tie between two weights can go the other way.

/** The value of the last bit of a mantissa that is so many bits long. @type {(x: number, bits: number) => number} */
const lastBit = (x, bits) => 2 ** (Math.floor(Math.log2(x)) + 1 - bits);
/** @type {(x: number, unit: number) => number} */
const cut = (x, unit) => x - (x % unit);
/** A result has 40 bits, and is rounded to 32 when it is stored. @type {(x: number) => number} */
const stored = (x) => x && cut(x + lastBit(x, 33), lastBit(x, 32));

/** @type {(left: number, right: number) => number} */
function add(left, right) {
  const unit = lastBit(Math.max(left, right), 40);
  const carry = left && lastBit(left, 40) === lastBit(right, 40) ? unit : 0;
  const sum = cut(left, unit) + cut(right, unit) + carry;
  return cut(sum, lastBit(sum, 40));
}

/** @type {(left: number, right: number) => number} */
function multiply(left, right) {
  const [leftUnit, rightUnit] = [lastBit(left, 32), lastBit(right, 40)];
  const product = BigInt(left / leftUnit) * BigInt(right / rightUnit);
  return Number(product >> 32n) * 2 ** 32 * leftUnit * rightUnit;
}

const LOG_OF_GROWTH = 0.04879016412701276; // LOG(1.05)
const LOG2_E = 1.4426950407214463;
const EXP_SERIES = [
  2.149876370083348e-5, 0.0001435231403661419, 0.0013422634824564739, 0.009614017013518605,
  0.05550512686022557, 0.24022638460155576, 0.6931471861898899, 1,
];

/** 1.05 ^ R, which Applesoft works out as EXP(R * LOG(1.05)). @type {(r: number) => number} */
function weight(r) {
  const y = multiply(LOG2_E, multiply(r, LOG_OF_GROWTH));
  const power = y + 80 * lastBit(y, 40);
  const fraction = stored(power % 1);
  const total = EXP_SERIES.reduce((sum, term) => add(term, multiply(fraction, sum)));
  return total * 2 ** Math.floor(power);
}

// The player.

// `verify` names a file of the listing's random numbers. Without it, any will do.
const file = process.env.APPLESOFT_RND;
const rnd = file
  ? readFileSync(file, "utf8").split("\n").map(Number)
  : Array.from({ length: 8 }, Math.random);
const p1 = [0]; // the human's pick in each round
const p2 = [0]; // the computer's
/** The weight of each pick after each pattern. @type {Record<string, number>} */
const px = {};
/** @type {(r: number, pick: number) => string} */
const cell = (r, pick) => `${p1[r - 1]},${p2[r - 1]},${pick}`;

/** Lines 1100 to 1200. @type {(r: number) => number} */
function choose(r) {
  if (r < 9) return Math.floor(rnd[r - 1] * 5) + 1;
  let [a, b] = [p1[r - 1], 0];
  for (let x = 1; x <= 5; x++) {
    if (px[cell(r, x)] > b) [a, b] = [x, px[cell(r, x)]];
  }
  return a > 1 ? a - 1 : 4;
}

const input = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
for (let r = 1; r <= 200; r++) {
  p2[r] = choose(r);
  console.log(p2[r]);
  const line = await input.next();
  if (line.done) break;
  p1[r] = Number(line.value);
  if (r > 1) px[cell(r, p1[r])] = stored(add(px[cell(r, p1[r])] ?? 0, weight(r))); // line 300
}
process.exit();

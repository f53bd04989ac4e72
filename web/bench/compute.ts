// The script of the page where computations race.

import { analysis } from "./analysis";
import { cell, unit } from "./cells";
import { draws } from "./draws";
import { memory } from "./memory";
import { peers } from "./peers";
import { type Runtime, startEngine, startR } from "./runtimes";
import { scaling } from "./scaling";

/** All cells share a worker, as those of a notebook do. */
let cellEngine: Runtime | undefined;

Object.assign(globalThis, {
  draws: async (rounds: number) => draws(await startEngine(), await startR(), rounds),
  analysis: async (rounds: number) => analysis(await startEngine(), await startR(), rounds),
  peers: async (rounds: number) => peers(await startEngine(), await startR(), rounds),
  memory,
  scaling,
  unit,
  cell: async (source: string, csv: string, rounds: number) => {
    cellEngine ??= await startEngine();
    return cell(cellEngine, source, csv, rounds);
  },
});

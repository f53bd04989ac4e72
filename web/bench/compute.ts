// The script of the page where computations race.

import { analysis } from "./analysis";
import { draws } from "./draws";
import { features } from "./features";
import { startEngine, startR } from "./runtimes";

Object.assign(globalThis, {
  draws: async (rounds: number) => draws(await startEngine(), await startR(), rounds),
  analysis: async (rounds: number) => analysis(await startEngine(), await startR(), rounds),
  features: async (rounds: number) => features(await startEngine(), rounds),
});

// Times the cells of ordinary work in the site's worker: see cells.go.

import { handBoxMuller } from "./loops";
import type { Run, Runtime } from "./runtimes";

/** The time of a million hand-written Box–Muller draws, in milliseconds. */
export function unit(): number {
  const times = Array.from({ length: 9 }, () => {
    const start = performance.now();
    handBoxMuller(1e6);
    return performance.now() - start;
  });
  return Math.min(...times);
}

/** Runs a cell some times over, each in an empty notebook. */
export async function cell(engine: Runtime, source: string, csv: string, rounds: number): Promise<Run[]> {
  const runs = [];
  for (let round = 0; round < rounds; round++) runs.push(await engine(source, csv));
  return runs;
}

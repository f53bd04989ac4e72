// Draws are not stored, so their number should not show in the worker's memory.

import type { Row } from "./race";
import { startEngine } from "./runtimes";

export async function memory(): Promise<Row[]> {
  const peers = { "10⁶ draws": await megabytes(1e6) };
  return [{ job: "Memory for 10⁸ draws", unit: "MB", ours: await megabytes(1e8), peers, target: 1 }];
}

/** A new engine's memory, which never shrinks, after it has plotted n draws. */
async function megabytes(n: number): Promise<number> {
  const engine = await startEngine();
  await engine(`plot(boxmuller(${n}))`);
  return engine.bytes() / 1e6;
}

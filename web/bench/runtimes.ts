// Starts Pushforward's engine and webR. Each runs source text, and gives the milliseconds that it took.

import { ChannelType, WebR } from "webr";
import { decompressed } from "../assets/xz";

/** The address of the built site's wasm, which the build fills in. */
declare const siteWasm: string;

/** What the benchmark reads of a Reply of package worker. */
interface Reply {
  done?: boolean;
  provisional?: unknown;
  result?: { outputs?: Output[]; problems?: { message: string }[] };
}

interface Output {
  text?: string;
  deriving?: boolean;
  figure?: { coarse?: boolean };
}

export interface Run {
  milliseconds: number;
  /** Until Pushforward showed something, if only an estimate; and its longest time without a result or a word of progress. */
  shown?: number;
  silent?: number;
  /** The numbers that the source showed. */
  values: number[];
  /** The same as Pushforward wrote them, with any standard error. */
  texts?: string[];
}

export type Runtime = (source: string, csv?: string) => Promise<Run>;

/** Parts a source into cells, which Pushforward runs in turn. The results are those of the last. */
export const cellBreak = "\n---\n";

/** Starts the site's worker on the site's wasm. A run lasts until its finished charts and formulas have come back. */
export async function startEngine(): Promise<Runtime & { bytes: () => number; stop: () => void }> {
  const worker = new Worker("engine.js");
  let bytes = 0;
  let replies: { at: number; shows: boolean }[] = [];
  const ask = (message: unknown) =>
    new Promise<Reply["result"]>((resolve, reject) => {
      worker.onerror = reject;
      worker.onmessage = ({ data }: MessageEvent<[string, unknown, number] | null>) => {
        const reply: Reply = JSON.parse(data?.[0] ?? "{}");
        bytes = data?.[2] ?? bytes;
        replies.push({ at: performance.now(), shows: Boolean(reply.provisional ?? reply.result) });
        if (reply.done) resolve(reply.result);
      };
      worker.postMessage(message);
    });
  const request = (fields: object, ...sources: string[]) => ask([JSON.stringify(fields), ...sources]);
  await ask(await WebAssembly.compileStreaming(decompressed(await fetch(siteWasm))));

  const run: Runtime = async (source, csv = "") => {
    // The notebook is emptied first, so that nothing is remembered from the last run.
    const nothing = [{ block: "nothing" }];
    await request({ order: [], jobs: nothing });
    const data = { kind: "attach", id: "data", name: "data.csv" };
    await request({ order: ["data"], changed: [data], jobs: nothing }, csv);

    const start = performance.now();
    const sources = source.split(cellBreak);
    const cells = sources.map((_, i) => ({ kind: "lab", id: `cell${i || ""}` }));
    const notebook = { order: ["data", ...cells.map((cell) => cell.id)], changed: cells, provisional: true };
    replies = [];
    let result: Reply["result"];
    for (const [i, { id: block }] of cells.entries()) {
      const jobs = [{ block }];
      result = await (i === 0 ? request({ ...notebook, jobs }, ...sources) : request({ jobs }));
      while (result?.outputs?.some((output) => output.deriving || output.figure?.coarse)) {
        result = await request({ jobs: [{ block, refine: true }] });
      }
    }
    const milliseconds = performance.now() - start;
    if (!result?.outputs || result.problems) throw new Error(`${source}\n${result?.problems?.[0]?.message}`);
    const texts = result.outputs.flatMap((output) => output.text ?? []);
    const shown = (replies.find((reply) => reply.shows)?.at ?? start) - start;
    const silent = Math.max(...replies.map((reply, i) => reply.at - (replies[i - 1]?.at ?? start)));
    return { milliseconds, shown, silent, values: texts.map(Number), texts };
  };
  return Object.assign(run, { bytes: () => bytes, stop: () => worker.terminate() });
}

export async function startR(): Promise<Runtime> {
  const r = new WebR({
    baseUrl: new URL("/peers/webr/dist/", location.href).href,
    channelType: ChannelType.PostMessage,
  });
  await r.init();
  return async (source, csv = "") => {
    await r.FS.writeFile("data.csv", new TextEncoder().encode(csv));
    const start = performance.now();
    const values = await r.evalRRaw(`as.numeric({ ${source} })`, "number[]");
    return { milliseconds: performance.now() - start, values };
  };
}

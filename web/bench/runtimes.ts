// Starts Pushforward's engine and webR. Each runs source text, and gives the milliseconds that it took.

import { ChannelType, WebR } from "webr";
import { decompressed } from "../assets/xz";

/** The address of the built site's wasm, which the build fills in. */
declare const siteWasm: string;

/** What the benchmark reads of a Reply of package worker. */
interface Reply {
  done?: boolean;
  result?: { outputs?: { text?: string; figure?: { coarse?: boolean } }[]; problems?: { message: string }[] };
}

export interface Run {
  milliseconds: number;
  /** The numbers that the source showed. */
  values: number[];
  /** The same as Pushforward wrote them, with any standard error. */
  texts?: string[];
}

export type Runtime = (source: string, csv?: string) => Promise<Run>;

/** Starts the site's worker on the site's wasm. A run lasts until the options of its finished charts have come back. */
export async function startEngine(): Promise<Runtime & { bytes: () => number }> {
  const worker = new Worker("engine.js");
  let bytes = 0;
  const ask = (message: unknown) =>
    new Promise<Reply["result"]>((resolve, reject) => {
      worker.onerror = reject;
      worker.onmessage = ({ data }: MessageEvent<[string, unknown, number] | null>) => {
        const reply: Reply = JSON.parse(data?.[0] ?? "{}");
        bytes = data?.[2] ?? bytes;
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
    const cell = { kind: "lab", id: "cell" };
    let result = await request({ order: ["data", "cell"], changed: [cell], jobs: [{ block: "cell" }] }, source);
    while (result?.outputs?.some((output) => output.figure?.coarse)) {
      result = await request({ jobs: [{ block: "cell", refine: true }] });
    }
    const milliseconds = performance.now() - start;
    if (!result?.outputs || result.problems) throw new Error(`${source}\n${result?.problems?.[0]?.message}`);
    const texts = result.outputs.flatMap((output) => output.text ?? []);
    return { milliseconds, values: texts.map(Number), texts };
  };
  return Object.assign(run, { bytes: () => bytes });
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

// What package ui calls in the browser, where Go would be clumsy or slow.
import { workerURL } from "pushforward:urls";
import { chartPNG, chartSVG, disposeChart, drawChart } from "./chart";
import { fitEquations } from "./derivation";
import { Field } from "./field";
import { watchNearness } from "./nearness";
import { Storage } from "./storage";
import "./touch";
import { typeset } from "./typesetter";

type OnReply = (reply: string, texts: string[]) => void;

/** The first worker starts while the wasm is on its way. Later, it would wait for the page's first render. */
const waiting = [new Worker(workerURL)];
waiting[0]?.addEventListener("error", () => waiting.pop());

function startWorker(module: WebAssembly.Module, onReply: OnReply, onDeath: () => void) {
  const worker = waiting.pop() ?? new Worker(workerURL);
  let alive = true;
  const stop = () => {
    alive = false;
    worker.terminate();
  };
  const died = () => {
    if (!alive) return;
    stop();
    onDeath();
  };
  worker.onerror = (event) => {
    event.preventDefault();
    died();
  };
  worker.onmessage = ({ data }: MessageEvent<string | [string, string[]]>) => {
    // A worker that is killed says nothing, but it lets go of the lock that it named.
    if (typeof data === "string") void navigator.locks.request(data, died);
    else if (alive) onReply(...data);
  };
  worker.postMessage(module);
  return { stop, send: (...request: string[]) => worker.postMessage(request) };
}

const inSight = new Set<HTMLElement>();
const sight = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) inSight[isIntersecting ? "add" : "delete"](target as HTMLElement);
});

/** The blocks on screen at the last frame. To measure them now would lay the page out at each move of a slider. */
function visibleBlocks(): string[] {
  for (const block of document.querySelector(".blocks")?.children ?? []) sight.observe(block);
  return [...inSight].flatMap((block) => block.dataset.block ?? []);
}

/** Tells whether each cell that came with the page is near the screen, now and at each change. */
function watchBlocks(onChange: (id: string, isNear: boolean) => void): void {
  for (const block of document.querySelectorAll<HTMLElement>(".blocks > .cell")) {
    const tell = (isNear: boolean) => onChange(block.dataset.block ?? "", isNear);
    tell(watchNearness(block, tell));
  }
}

function saveFile(name: string, ...parts: BlobPart[]): void {
  // From plain HTTP, as in a classroom, Chrome blocks the download of Markdown, but not of text.
  const download = !isSecureContext && name.endsWith(".md") ? `${name}.txt` : name;
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Saved work is read while the wasm is still on its way. */
const storage = Storage.open();

export async function makeGlue(module: WebAssembly.Module) {
  return {
    storage: await storage,
    startWorker: (onReply: OnReply, onDeath: () => void) => startWorker(module, onReply, onDeath),
    visibleBlocks,
    watchBlocks,
    saveFile,
    disposeChart,
    drawChart,
    fitEquations,
    typeset,
    chartImage: async (node: HTMLElement, format: string) => (format === "png" ? chartPNG(node) : chartSVG(node)),
    copyText: async (text: string) => navigator.clipboard.writeText(text),
    Field,
  };
}

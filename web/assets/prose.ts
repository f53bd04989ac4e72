// Markdown and TeX for text that the site builder has not seen: the reader's own, or a link's.
import "go:wasm_exec";
import { proseWasmURL } from "pushforward:urls";
import { typeset } from "./tex";

/** Turns Markdown into HTML that is safe to put in the page. Bad TeX is shown in its place. */
export type RenderProse = (markdown: string) => string;

let loading: Promise<RenderProse> | undefined;

/** Starts wasm/prose, once. After a failure, the next call tries again. */
export function loadProse(): Promise<RenderProse> {
  loading ??= start().catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function start(): Promise<RenderProse> {
  const go = new Go();
  const { instance } = await WebAssembly.instantiateStreaming(fetch(proseWasmURL), go.importObject);
  return new Promise((ready, fail) => {
    Object.assign(globalThis, { pushforwardProse: { typeset, ready } });
    go.run(instance).catch(fail);
  });
}

// Starts the page: draws the figures that came with it, and hands over to Go when the wasm has arrived.
import "go:wasm_exec";
import "vugu:helper";
import { drawChart, finishChart } from "./chart";
import { isolateEmbeddedCell } from "./embed";
import { makeGlue } from "./glue";

const root = document.documentElement;

/**
 * Each chart holds its options until it is first given them, whether here or by Go. The first is drawn wherever it is,
 * so that ECharts does its slowest work while the wasm is on its way. The others must not hold that up.
 */
async function drawFirstFigures(): Promise<void> {
  for (const [i, options] of [...document.querySelectorAll(".chart > script")].entries()) {
    if (i > 0) await new Promise((resume) => setTimeout(resume));
    const node = options.parentElement;
    if (node) drawChart(node, options.textContent);
    if (node && i === 0) finishChart(node);
  }
}

/** Vugu starts with an eval of the script that is imported above, which the Content-Security-Policy forbids. */
function skipNextEval(): void {
  const original = Reflect.get(globalThis, "eval");
  Object.assign(globalThis, { eval: () => void Object.assign(globalThis, { eval: original }) });
}

async function goLive(): Promise<void> {
  const module = (await globalThis.pushforwardModule) ?? "a script could not be downloaded";
  if (typeof module === "string") throw new Error(module);
  const go = new Go();
  Object.assign(globalThis, { pushforward: await makeGlue(module) });
  const instance = await WebAssembly.instantiate(module, go.importObject);
  skipNextEval();
  await go.run(instance);
  throw new Error("its program stopped");
}

function fail(reason: unknown): void {
  const notice = Object.assign(document.createElement("div"), { className: "notice", role: "alert" });
  notice.dataset.kind = "error";
  notice.append(
    Object.assign(document.createElement("p"), {
      textContent: `This page is not live: ${reason instanceof Error ? reason.message : reason}. You can read it all, but not change it. Your saved work is safe.`,
    }),
    Object.assign(document.createElement("button"), { textContent: "Reload", onclick: () => location.reload() }),
  );
  document.querySelector(".notices")?.append(notice);
  root.dataset.lab = "failed";
}

isolateEmbeddedCell();
goLive().catch(fail);
void drawFirstFigures();

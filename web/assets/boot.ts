// Starts the page: draws the figures that came with it, and hands over to Go when the wasm has arrived.
import "go:wasm_exec";
import "vugu:helper";
import { wasmURL } from "pushforward:urls";
import { drawChart } from "./chart";
import { makeGlue } from "./glue";

const root = document.documentElement;

/** An embedded cell stands alone from the first paint. */
function isolateEmbeddedCell(): void {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const id = fragment.get("embed");
  if (!id) return;
  root.dataset.embed = "";
  if (!fragment.has("link")) document.getElementById(`block-${id}`)?.classList.add("embedded");
}

/**
 * Each chart holds its options until it is first drawn, whether here or by Go. The first is drawn at once, and so is any
 * in sight. The others must not hold up the wasm.
 */
async function drawFirstFigures(): Promise<void> {
  const whenIdle = globalThis.requestIdleCallback ?? setTimeout;
  for (const [i, options] of [...document.querySelectorAll(".chart > script")].entries()) {
    const inSight = (options.parentElement?.getBoundingClientRect().top ?? 0) < innerHeight;
    if (i > 0) await new Promise((resume) => (inSight ? setTimeout : whenIdle)(resume));
    if (options.parentElement) drawChart(options.parentElement, options.textContent);
  }
}

async function goLive(): Promise<void> {
  const response = await fetch(wasmURL);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const module = await WebAssembly.compileStreaming(response);
  const go = new Go();
  // Vugu evals the script that is imported above, which the Content-Security-Policy forbids.
  Object.assign(globalThis, { pushforward: await makeGlue(module), eval() {} });
  await go.run(await WebAssembly.instantiate(module, go.importObject));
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

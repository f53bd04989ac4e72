// The Web Worker. Its first message is the page's own compiled module, which then takes over the messages.
import "go:wasm_exec";

/** Holds a lock for life, so that the page can tell when this worker is killed. Not every page may have locks. */
function holdLock(): Promise<unknown> {
  const name = `worker ${Math.random()}`;
  return new Promise((held, refused) => {
    navigator.locks.request(name, () => new Promise(() => held(postMessage(name)))).catch(refused);
  }).catch(() => {});
}

self.onmessage = async ({ data }: MessageEvent<WebAssembly.Module>) => {
  try {
    const go = new Go();
    // The engine's heap is a few megabytes, which Go would by default collect several times in each move of a slider.
    go.env = { GOGC: "400", GOMEMLIMIT: "512MiB" };
    const [instance] = await Promise.all([WebAssembly.instantiate(data, go.importObject), holdLock()]);
    await go.run(instance);
    throw new Error("the program stopped");
  } catch (error) {
    reportError(error);
  }
};

// The Web Worker. Its first message is the page's own compiled module, which then takes over the messages.
import "go:wasm_exec";

self.onmessage = ({ data }: MessageEvent<WebAssembly.Module>) => {
  const lock = `worker ${Math.random()}`;
  navigator.locks?.request(lock, () => new Promise(() => postMessage(lock))).catch(() => {});
  const go = new Go();
  WebAssembly.instantiate(data, go.importObject)
    .then((instance) => go.run(instance))
    .then(() => reportError(new Error("the program stopped")), reportError);
};

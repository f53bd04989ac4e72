// Sends for the WebAssembly. A page runs this before all else: once it is being laid out, a worker is slow to start.
const { compiler = "", module = "" } = document.currentScript?.dataset ?? {};

globalThis.pushforwardModule = new Promise((resolve) => {
  const worker = new Worker(compiler);
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = () => resolve(undefined);
  worker.postMessage(new URL(module, location.href).href);
});

export {};

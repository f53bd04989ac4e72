// What the site builder supplies when it bundles the glue.

/** The addresses of the files whose names carry a hash. */
declare module "pushforward:urls" {
  export const workerURL: string;
  export const proseWasmURL: string;
  export const proseWorkerURL: string;
}

/** Go's own wasm_exec.js, which defines the class Go. */
declare module "go:wasm_exec";

/** The script that Vugu would otherwise eval, which the Content-Security-Policy forbids. */
declare module "vugu:helper";

/** From wasm.ts: the compiled module, or the reason why there is none. It is undefined if a script did not arrive. */
declare var pushforwardModule: Promise<WebAssembly.Module | string | undefined> | undefined;

declare class Go {
  env: Record<string, string>;
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

// The WebAssembly is published as xz, which is a third smaller than the gzip that a static host applies.
import { XzReadableStream } from "xz-decompress";
import { unpacked } from "./unpack";

/** Makes a module's download fit to compile as it arrives. The service worker's copy has been through here already. */
export function decompressed(response: Response): Response {
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  if (response.headers.has("X-Decompressed")) return response;
  return new Response(new XzReadableStream(response.body).pipeThrough(unpacked()), {
    headers: { "Content-Type": "application/wasm", "X-Decompressed": "xz" },
  });
}

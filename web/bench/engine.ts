// The site's own worker, which also says how much memory it has after each reply.

import "../assets/worker";

let memory: WebAssembly.Memory | undefined;

const run = Go.prototype.run;
Go.prototype.run = function (instance) {
  memory = instance.exports.mem as WebAssembly.Memory;
  return run.call(this, instance);
};

const post = self.postMessage.bind(self);
self.postMessage = (message: unknown) => post(Array.isArray(message) ? [...message, memory?.buffer.byteLength] : null);

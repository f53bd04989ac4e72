// Runs before a page's own scripts, and notes when its first figure is drawn, when its worker first gives a result, and
// when all that is near the screen has been run.

const milestones: { figure?: number; live?: number; ready?: number } = {};

new MutationObserver(() => {
  if (!milestones.figure && document.querySelector(".chart svg")) milestones.figure = performance.now();
  if (document.documentElement?.dataset.lab === "ready") milestones.ready ??= performance.now();
}).observe(document, { subtree: true, childList: true, attributeFilter: ["data-lab"] });

class WatchedWorker extends Worker {
  constructor(url: string | URL, options?: WorkerOptions) {
    super(url, options);
    this.addEventListener("message", ({ data }) => {
      if (String(data[0]).includes('"result"')) milestones.live ??= performance.now();
    });
  }
}

Object.assign(globalThis, { milestones, Worker: WatchedWorker });

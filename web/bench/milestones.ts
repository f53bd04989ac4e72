// Runs before a page's own scripts, and notes when its first figure is drawn and when it is ready.

const milestones: { figure?: number; ready?: number } = {};

new MutationObserver(() => {
  if (document.querySelector(".chart svg")) milestones.figure ??= performance.now();
  if (document.documentElement?.dataset.lab === "ready") milestones.ready ??= performance.now();
}).observe(document, { subtree: true, childList: true, attributeFilter: ["data-lab"] });

Object.assign(globalThis, { milestones });

// Tells what is on screen or within a screen's height of it. Only that is drawn, and computed ahead of need.

const listeners = new WeakMap<Element, (isNear: boolean) => void>();

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) listeners.get(target)?.(isIntersecting);
  },
  // In a frame of another site, a margin counts only with a root that is named.
  { root: document, rootMargin: "100% 0px" },
);

/** Reports whether an element is near now, since an observer says nothing until the next frame, and then each change. */
export function watchNearness(element: Element, onChange: (isNear: boolean) => void): boolean {
  listeners.set(element, onChange);
  observer.observe(element);
  const { top, bottom, height } = element.getBoundingClientRect();
  return height > 0 && bottom >= -innerHeight && top <= 2 * innerHeight;
}

export function stopWatching(element: Element): void {
  listeners.delete(element);
  observer.unobserve(element);
}

// The points that a reader drags. A mouse may press anywhere in a handle's panel. A finger drags only the handle
// itself, and may tap elsewhere to send it there, so the page still scrolls.

import type { Handle } from "./chart-drawing";
import { type Box, pixelsOf, pointerOn } from "./chart-layout";

/** Receives the values of the controls that a drag moves. */
export type OnDrag = (values: Record<string, number>) => void;

export interface Target {
  handle: Handle;
  box: Box;
}

export class Handles {
  private targets: Target[] = [];
  private onDrag: OnDrag | undefined;
  private dragged: Target | undefined;

  constructor(private readonly layer: HTMLElement) {
    layer.addEventListener("pointerdown", (event) => {
      const grabbed = this.targets[[...layer.children].indexOf(event.target as Element)];
      if (event.button !== 0 || (!grabbed && event.pointerType === "touch")) return;
      this.dragged = grabbed ?? this.targetUnder(event);
      if (!this.dragged) return;
      event.preventDefault();
      layer.setPointerCapture(event.pointerId);
      this.move(event, this.dragged);
    });
    layer.addEventListener("pointermove", (event) => {
      if (this.dragged) this.move(event, this.dragged);
      else layer.style.cursor = this.targetUnder(event) ? "pointer" : "";
    });
    // A touch that turns into a scroll is cancelled, so one that ends here is a tap.
    layer.addEventListener("pointerup", (event) => {
      const target = this.dragged ?? (event.pointerType === "touch" ? this.targetUnder(event) : undefined);
      this.dragged = undefined;
      if (target) this.move(event, target);
    });
    layer.addEventListener("pointercancel", () => {
      this.dragged = undefined;
    });
  }

  /** Shows the handles, or none while nobody listens. Their elements are kept, as a touch may be on one. */
  show(targets: Target[], onDrag: OnDrag | undefined): void {
    this.targets = onDrag ? targets : [];
    this.onDrag = onDrag;
    const { layer } = this;
    while (layer.children.length > this.targets.length) layer.lastElementChild?.remove();
    this.targets.forEach(({ handle, box }, i) => {
      const knob = (layer.children[i] ?? layer.appendChild(document.createElement("div"))) as HTMLElement;
      knob.className = "chart-handle";
      knob.dataset.moves = (handle.x ? "x" : "") + (handle.y || handle.field ? "y" : "");
      knob.style.color = handle.color;
      const [left, top] = pixelsOf(handle.at, box);
      knob.style.left = `${left}px`;
      knob.style.top = `${top}px`;
    });
  }

  private shares(event: PointerEvent, box: Box): [number, number] {
    const [x, y] = pointerOn(this.layer, event);
    return [(x - box.left) / box.width, 1 - (y - box.top) / box.height];
  }

  private targetUnder(event: PointerEvent): Target | undefined {
    return this.targets.find(({ box }) => this.shares(event, box).every((share) => share >= 0 && share <= 1));
  }

  private move(event: PointerEvent, { handle, box }: Target): void {
    this.onDrag?.(controlValues(handle, ...this.shares(event, box)));
  }
}

function controlValues({ x, y, field }: Handle, across: number, up: number): Record<string, number> {
  const values: Record<string, number> = {};
  if (x)
    values[x.control] = interpolate(
      field ? field.map((row) => interpolate(row, across)) : [x.from, x.to],
      field ? up : across,
    );
  if (y) values[y.control] = interpolate([y.from, y.to], up);
  return values;
}

/** Reads evenly spaced values at a share of the way through them. */
function interpolate(values: number[], share: number): number {
  const at = Math.min(Math.max(share, 0), 1) * (values.length - 1);
  const [before = 0, after = before] = values.slice(Math.floor(at));
  return before + (at % 1) * (after - before);
}

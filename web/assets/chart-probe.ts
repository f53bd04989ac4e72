// Reads out the point of a curve that is nearest to the pointer. The table of values does the same for the keyboard.

import type { Drawing, Pair } from "./chart-drawing";
import { type Box, pixelsOf, pointerOn } from "./chart-layout";

const reach = 40; // pixels

export class Probe {
  readonly element = Object.assign(document.createElement("div"), {
    className: "chart-probe",
    hidden: true,
  });
  private readonly text = this.element.appendChild(document.createElement("span"));
  private drawing: Drawing | undefined;
  private boxes: Box[] = [];

  constructor(
    private readonly chart: HTMLElement,
    signal: AbortSignal,
  ) {
    const follow = (event: PointerEvent) => (event.buttons ? this.hide() : this.read(event));
    chart.addEventListener("pointermove", follow, { signal });
    chart.addEventListener("pointerup", follow, { signal });
    chart.addEventListener("mouseleave", () => this.hide(), { signal });
    addEventListener("keydown", (event) => event.key === "Escape" && this.hide(), { signal });
  }

  /** Takes a new picture, whose panels are drawn in the given boxes. */
  watch(drawing: Drawing, boxes: Box[]): void {
    this.drawing = drawing;
    this.boxes = boxes;
    this.hide();
  }

  private hide(): void {
    this.element.hidden = true;
  }

  private read(event: PointerEvent): void {
    const found = this.nearest(...pointerOn(this.chart, event));
    if (!found || (event.target as Element).matches(".chart-handle")) {
      this.hide();
      return;
    }
    this.element.hidden = false;
    this.text.textContent = found.text;
    const { offsetWidth: width } = this.text;
    const [left, top] = found.pixels;
    this.element.style.translate = `${left}px ${top}px`;
    this.text.style.left = `${Math.max(Math.min(-width / 2, this.chart.offsetWidth - left - width), -left)}px`;
  }

  private nearest(x: number, y: number): { pixels: Pair; text: string } | undefined {
    let least = reach;
    let found: { pixels: Pair; text: string } | undefined;
    for (const [i, { probed, ranges }] of (this.drawing?.panels ?? []).entries()) {
      const box = this.boxes[i] as Box;
      for (const { series, name } of probed) {
        for (const item of this.drawing?.series?.[series]?.data ?? []) {
          const at = Array.isArray(item) ? item : item.value;
          const pixels = pixelsOf(at, box);
          const distance = Math.hypot(pixels[0] - x, pixels[1] - y);
          if (!(distance < least) || at.some((share) => share < 0 || share > 1)) continue;
          least = distance;
          found = { pixels, text: `${name} ≈ (${written(at[0], ranges[0])}, ${written(at[1], ranges[1])})` };
        }
      }
    }
    return found;
  }
}

/** Writes the value at a share of an axis, to no more digits than the picture holds. */
function written(share: number, [lo, hi]: Pair): string {
  const step = 10 ** Math.ceil(Math.log10((hi - lo) / 2000));
  const steps = Math.round((lo + share * (hi - lo)) / step);
  const value = Number((steps * step).toPrecision(15));
  const isPlain = step >= 1e-6 && step < 1e4;
  return (isPlain || value === 0 ? String(value) : value.toExponential()).replace("e+", "e").replaceAll("-", "−");
}

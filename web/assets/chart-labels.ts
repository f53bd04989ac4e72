// Finds each text on a chart a place: on the side of its point that the figure asks for, unless it would leave the chart
// or cover a handle or another text there.

import type { Pair, Side } from "./chart-drawing";
import type { Box, Measure } from "./chart-layout";

const textHeight = 16;
const clearance = 9; // from the middle of a marker

const choices: Record<Side, Side[]> = {
  top: ["top", "right", "left"],
  bottom: ["bottom", "right", "left"],
  left: ["left", "right"],
  right: ["right", "left"],
  inside: ["inside"],
};

export class Labels {
  private readonly taken: Box[];

  constructor(
    private readonly measure: Measure,
    handles: Pair[],
  ) {
    this.taken = handles.map(([x, y]) => ({
      left: x - clearance + 1,
      top: y - textHeight / 2,
      width: 2 * clearance - 2,
      height: textHeight,
    }));
  }

  /** Returns how far the middle of a text should be from its point, which is at x and y. */
  place(text: string, side: Side, x: number, y: number, room: Box): Pair {
    const width = 1.06 * this.measure(text); // it is bold
    const [across, up] = [width / 2 + clearance, textHeight / 2 + clearance - 2];
    const offsets: Record<Side, Pair> = {
      top: [0, -up],
      bottom: [0, up],
      left: [-across, 0],
      right: [across, 0],
      inside: [0, 0],
    };
    const boxAt = ([dx, dy]: Pair, linesDown = 0): Box => ({
      left: x + dx - width / 2,
      top: y + dy + (linesDown - 0.5) * textHeight,
      width,
      height: textHeight,
    });
    // A text that is centred on its point may slide along to fit. One beside it would slide over it.
    const slid = (box: Box) => ({
      ...box,
      left: Math.max(Math.min(box.left, room.left + room.width - width), room.left),
    });
    const candidates = [0, -1, 1, 2, 3].flatMap((linesDown) =>
      choices[side].map((s) => (offsets[s][0] ? boxAt(offsets[s], linesDown) : slid(boxAt(offsets[s], linesDown)))),
    );
    const box =
      candidates.find((c) => c.left === slid(c).left && c.top >= room.top && !this.taken.some((t) => overlap(c, t))) ??
      slid(boxAt(offsets[side]));
    this.taken.push(box);
    return [box.left + width / 2 - x, box.top + textHeight / 2 - y];
  }
}

function overlap(a: Box, b: Box): boolean {
  return a.left < b.left + b.width && b.left < a.left + a.width && Math.abs(a.top - b.top) < textHeight - 1;
}

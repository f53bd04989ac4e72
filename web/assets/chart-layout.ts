// Places a drawing's panels, titles and legends in a box of a given size.

import type { Drawing, Pair, Panel } from "./chart-drawing";

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Where a point of a panel is, in the panel's box. */
export function pixelsOf([across, up]: Pair, box: Box): Pair {
  return [box.left + across * box.width, box.top + (1 - up) * box.height];
}

/** Where the pointer is on an element that may be magnified, in the element's own pixels. */
export function pointerOn(element: HTMLElement, event: PointerEvent): Pair {
  const { left, top, width } = element.getBoundingClientRect();
  const scale = width / element.offsetWidth;
  return [(event.clientX - left) / scale, (event.clientY - top) / scale];
}

/** A main panel with its margins: they share one title and one legend. */
export interface Cell {
  title: string;
  legend: Panel["legend"];
  titleBox: Box;
  legendBox: Box;
}

export interface Layout {
  cells: Cell[];
  /** The drawing area of each panel, the width of the numbers on its vertical axis, and the room for its texts. */
  grids: (Box & { numbers: number; room: Box })[];
}

export const legendSizes = { itemWidth: 22, itemHeight: 11, itemGap: 12 };
const line = 22; // of a title, or of the name of an axis
const legendLine = 26;
const axisRoom = 46;
const rightRoom = 16;
const marginGap = 10;
// The same across and down, so that equal probabilities in the two margins cover equal areas of the screen.
const marginShare = 0.32;
// In a narrow cell a corner is too small, so its panel gets a row under the others.
const leastForCorner = 520;
const cornerRow = 140;

export type Measure = (text: string) => number;

export function layOut(drawing: Drawing, width: number, height: number, columns: number, measure: Measure): Layout {
  const groups: number[][] = [];
  drawing.panels.forEach((panel, i) => {
    if (panel.place === "main") groups.push([]);
    groups.at(-1)?.push(i);
  });
  const rows: number[][][] = [];
  for (let i = 0; i < groups.length; i += columns) rows.push(groups.slice(i, i + columns));

  const panelsOf = (group: number[]) => group.flatMap((i) => drawing.panels[i] ?? []);
  const wanted = rows.map((row) =>
    Math.max(...panelsOf(row.flat()).map((panel) => panel.height[columns > 1 ? "wide" : "narrow"])),
  );
  const scale = height / wanted.reduce((a, b) => a + b, 0);
  const layout: Layout = { cells: [], grids: [] };
  let top = 0;
  rows.forEach((row, r) => {
    const cellWidth = width / row.length;
    const bottom = top + (wanted[r] ?? 0) * scale;
    const legends = row.map((group) => panelsOf(group).flatMap((panel) => panel.legend));
    // The cells of a row give the same room to each part, so that their axes line up.
    const titleRoom = panelsOf(row.flat()).some((panel) => panel.title) ? line + 4 : 0;
    const legendRoom = legendLine * Math.max(...legends.map((l) => legendLines(l, cellWidth - 16, measure).length));
    const topRoom = row.flat().some((i) => isLabelled(drawing, i, "top")) ? axisRoom : line;
    row.forEach((group, c) => {
      const cell = { left: c * cellWidth + 8, width: cellWidth - 16 };
      const areaTop = top + titleRoom + topRoom;
      const area = { left: c * cellWidth, top: areaTop, width: cellWidth, height: bottom - legendRoom - areaTop };
      layout.cells.push({
        title: panelsOf(group)[0]?.title ?? "",
        legend: legends[c] ?? [],
        titleBox: { ...cell, top: top + 4, height: titleRoom },
        legendBox: placeLegend(legends[c] ?? [], { ...cell, top: bottom - legendRoom, height: legendRoom }, measure),
      });
      layout.grids.push(...placeGroup(drawing, group, area, measure));
    });
    top = bottom;
  });
  return layout;
}

function isLabelled(drawing: Drawing, panel: number, side: "top" | "bottom"): boolean {
  return drawing.xAxis.some((a) => (a.gridIndex ?? 0) === panel && a.position === side && a.axisLabel.show);
}

/** Centres a legend under the axes, which stand a little to the right of the middle. */
function placeLegend(entries: Panel["legend"], room: Box, measure: Measure): Box {
  const width = Math.max(0, ...legendLines(entries, room.width, measure));
  const spare = Math.max(room.width - width, 0);
  const indent = Math.min((spare + axisRoom - rightRoom) / 2, spare);
  return { ...room, left: room.left + indent, width: width + legendSizes.itemGap };
}

/** The width of each line of a legend. */
function legendLines(entries: Panel["legend"], width: number, measure: Measure): number[] {
  const lines: number[] = [];
  for (const entry of entries) {
    const size = legendSizes.itemWidth + 7 + measure(entry.text);
    const joined = (lines.at(-1) ?? Number.POSITIVE_INFINITY) + legendSizes.itemGap + size;
    if (joined > width) lines.push(size);
    else lines[lines.length - 1] = joined;
  }
  return lines;
}

function placeGroup(drawing: Drawing, group: number[], area: Box, measure: Measure): Layout["grids"] {
  const find = (place: Panel["place"]) => group.find((i) => drawing.panels[i]?.place === place);
  const numbers = (i: number) => Math.max(16, ...(drawing.yTicks[i]?.texts ?? []).map(measure));
  const main = find("main") ?? 0;
  const outer = find("left") ?? main;
  const leftRoom = drawing.yAxis[outer]?.axisLabel.show ? numbers(outer) + line + 6 : rightRoom;
  const bottomRoom = isLabelled(drawing, find("below") ?? main, "bottom") ? axisRoom + 2 : rightRoom;

  const across = find("left") === undefined ? 0 : marginShare;
  const down = find("below") === undefined ? 0 : marginShare;
  const gapAcross = across && marginGap;
  const gapDown = down && marginGap;
  const fullWidth = area.width - leftRoom - rightRoom - gapAcross;
  const rowBelow = find("corner") !== undefined && area.width < leastForCorner ? cornerRow : 0;
  const fullHeight = area.height - bottomRoom - gapDown - rowBelow;
  let [width, height] = [fullWidth, fullHeight];
  if (drawing.panels[main]?.square) {
    const side = Math.min(width * (1 - across), height * (1 - down));
    [width, height] = [side / (1 - across), side / (1 - down)];
  }
  const left = area.left + leftRoom + (fullWidth - width) / 2;
  const top = area.top + (fullHeight - height) / 2;
  const centre = {
    left: left + width * across + gapAcross,
    top,
    width: width * (1 - across),
    height: height * (1 - down),
  };
  const below = { ...centre, top: top + centre.height + gapDown, height: height * down };
  const corner = rowBelow ? rowUnder(below, area) : cornerBeside(below, numbers(find("below") ?? main), area);
  const boxes = { main: centre, left: { ...centre, left, width: width * across }, below, corner };
  return group.map((i) => {
    const place = drawing.panels[i]?.place ?? "main";
    const box = boxes[place];
    // A text may reach over a panel's right edge, but not over the numbers of its axis.
    const from = drawing.yAxis[i]?.axisLabel.show || (place === "main" && across) ? box.left + 2 : area.left;
    const room = { ...box, left: from, top: box.top - line / 2, width: area.left + area.width - from };
    return { ...box, numbers: numbers(i), room };
  });
}

function rowUnder(below: Box, area: Box): Box {
  const top = below.top + below.height + axisRoom;
  return { left: area.left + rightRoom, top, width: area.width - 2 * rightRoom, height: cornerRow };
}

function cornerBeside(below: Box, numbers: number, area: Box): Box {
  const right = below.left - numbers - line - 2 * marginGap;
  const left = Math.max(area.left, right - 1.3 * below.height);
  return { left, top: below.top + marginGap, width: right - left, height: below.height + axisRoom - marginGap };
}

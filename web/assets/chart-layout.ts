// Places a drawing's panels, titles and legends in a box of a given size.

import type { Drawing, Panel } from "./chart-drawing";

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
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
  /** The drawing area of each panel, and the width of the numbers on its vertical axis. */
  grids: (Box & { numbers: number })[];
}

export const legendSizes = { itemWidth: 22, itemHeight: 11, itemGap: 12 };
const line = 22; // of a title, or of the name of an axis
const legendLine = 26;
const axisRoom = 46;
const rightRoom = 20;
const marginGap = 10;
// The same across and down, so that equal probabilities in the two margins cover equal areas of the screen.
const marginShare = 0.32;

type Measure = (text: string) => number;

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
    const legendRoom = legendLine * Math.max(...legends.map((l) => legendLines(l, cellWidth - 16, measure)));
    const topRoom = row.flat().some((i) => isLabelled(drawing, i, "top")) ? axisRoom : line;
    row.forEach((group, c) => {
      const cell = { left: c * cellWidth + 8, width: cellWidth - 16 };
      layout.cells.push({
        title: panelsOf(group)[0]?.title ?? "",
        legend: legends[c] ?? [],
        titleBox: { ...cell, top: top + 4, height: titleRoom },
        legendBox: { ...cell, top: bottom - legendRoom, height: legendRoom },
      });
      const areaTop = top + titleRoom + topRoom;
      const area = { left: c * cellWidth, top: areaTop, width: cellWidth, height: bottom - legendRoom - areaTop };
      layout.grids.push(...placeGroup(drawing, group, area, measure));
    });
    top = bottom;
  });
  return layout;
}

function isLabelled(drawing: Drawing, panel: number, side: "top" | "bottom"): boolean {
  return drawing.xAxis.some((a) => (a.gridIndex ?? 0) === panel && a.position === side && a.axisLabel.show);
}

function legendLines(entries: Panel["legend"], width: number, measure: Measure): number {
  let lines = 0;
  let used = Number.POSITIVE_INFINITY;
  for (const entry of entries) {
    const size = legendSizes.itemWidth + 7 + measure(entry.text);
    if (used + size > width) {
      lines++;
      used = 0;
    }
    used += size + legendSizes.itemGap;
  }
  return lines;
}

function placeGroup(drawing: Drawing, group: number[], area: Box, measure: Measure): Layout["grids"] {
  const find = (place: Panel["place"]) => group.find((i) => drawing.panels[i]?.place === place);
  const numbers = (i: number) => Math.max(16, ...(drawing.yTicks[i]?.texts ?? []).map(measure));
  const main = find("main") ?? 0;
  const outer = find("left") ?? main;
  const leftRoom = drawing.yAxis[outer]?.axisLabel.show ? numbers(outer) + line + 10 : rightRoom;
  const bottomRoom = isLabelled(drawing, find("below") ?? main, "bottom") ? axisRoom + 2 : rightRoom;

  const across = find("left") === undefined ? 0 : marginShare;
  const down = find("below") === undefined ? 0 : marginShare;
  const gapAcross = across && marginGap;
  const gapDown = down && marginGap;
  const fullWidth = area.width - leftRoom - rightRoom - gapAcross;
  const fullHeight = area.height - bottomRoom - gapDown;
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
  const boxes = {
    main: centre,
    left: { ...centre, left, width: width * across },
    below: { ...centre, top: top + centre.height + gapDown, height: height * down },
  };
  return group.map((i) => ({ ...boxes[drawing.panels[i]?.place ?? "main"], numbers: numbers(i) }));
}

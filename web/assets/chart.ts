// Draws what package chart describes. The picture is SVG whose colours are CSS variables, so it follows the theme and
// prints without being drawn again. Nothing in it is animated. A chart far from the screen is drawn only when needed.

import { CustomChart, LineChart, ScatterChart } from "echarts/charts";
import { GridSimpleComponent, LegendPlainComponent, TitleComponent } from "echarts/components";
import { type ECharts, type EChartsCoreOption, format, init, use } from "echarts/core";
import { SVGRenderer } from "echarts/renderers";
import type { Drawing } from "./chart-drawing";
import { Handles, type OnDrag } from "./chart-handles";
import { type Layout, layOut } from "./chart-layout";
import { completeOptions, fontSize, withBranchLit } from "./chart-options";
import { Probe } from "./chart-probe";
import { stopWatching, watchNearness } from "./nearness";

use([CustomChart, LineChart, ScatterChart, GridSimpleComponent, LegendPlainComponent, TitleComponent, SVGRenderer]);

class Chart {
  /** The stage holds all the rest, and is magnified as a whole where the page's type is large. */
  private readonly stage = part("chart-stage");
  private readonly surface = part("chart-surface");
  private readonly handles: Handles;
  private readonly probe: Probe;
  private readonly listening = new AbortController();
  private readonly observer = new ResizeObserver(() => {
    const isResized = this.shown && this.shown.width !== this.node.clientWidth;
    if (isResized && !this.isNear && !matchMedia("print").matches) this.putAside();
    this.render();
  });
  private echarts: ECharts | undefined;
  private options = "";
  private drawing: Drawing | undefined;
  /** The layout of the drawing as it is on screen, and what that layout was made for. */
  private shown: { layout: Layout; madeFor: string; width: number } | undefined;
  private onDrag: OnDrag | undefined;
  private litBranch = 0;
  private isNear: boolean;

  constructor(private readonly node: HTMLElement) {
    this.isNear = watchNearness(node, (isNear) => {
      this.isNear = isNear;
      this.render();
    });
    const layer = part("chart-handles");
    this.handles = new Handles(layer);
    this.probe = new Probe(this.stage, this.listening.signal);
    this.stage.append(this.surface, layer, this.probe.element);
    node.replaceChildren(this.stage);
    this.observer.observe(node);
    // Text is measured, so the layout must wait for the typeface.
    void document.fonts.ready.then(() => this.render());
  }

  draw(options: string, onDrag: OnDrag | undefined): void {
    if (options !== this.options) [this.options, this.drawing, this.shown] = [options, undefined, undefined];
    this.onDrag = onDrag;
    if (!this.shown && !this.isNear) this.putAside();
    this.render();
  }

  light(branch: number): void {
    this.litBranch = branch;
    this.render();
  }

  dispose(): void {
    this.options = "";
    stopWatching(this.node);
    this.observer.disconnect();
    this.listening.abort();
    this.echarts?.dispose();
    this.node.replaceChildren();
  }

  /** A picture that is out of date must not show, even for the frame after a jump to it. */
  private putAside(): void {
    [this.stage.hidden, this.shown] = [true, undefined];
  }

  /** Brings the picture up to date, if it is near the screen or is wanted anyway, as on paper or in a file. */
  render(isWanted = false): void {
    const { node } = this;
    if (!isWanted && (!this.isNear || matchMedia("print").matches)) return;
    if (!this.options || !node.clientWidth || !node.clientHeight) return;
    this.drawing ??= JSON.parse(this.options) as Drawing;
    const { drawing } = this;
    const style = getComputedStyle(node);
    const scale = Number.parseFloat(style.fontSize) / 16;
    const [width, height] = [Math.floor(node.clientWidth / scale), Math.floor(node.clientHeight / scale)];
    const font = `${fontSize}px ${style.fontFamily}`;
    const madeFor = `${width} ${height} ${scale} ${document.fonts.check(font)} ${this.litBranch}`;
    if (this.shown?.madeFor !== madeFor) {
      const measure = (text: string) => format.getTextRect(text, font).width;
      const layout = layOut(drawing, width, height, Number(style.getPropertyValue("--columns")) || 1, measure);
      this.stage.style.cssText = `width: ${width}px; height: ${height}px; scale: ${scale}`;
      this.stage.hidden = false;
      this.paint(
        completeOptions(withBranchLit(drawing, this.litBranch), layout, style.fontFamily, measure),
        width,
        height,
      );
      this.probe.watch(drawing, layout.grids);
      this.shown = { layout, madeFor, width: node.clientWidth };
    }
    const targets = this.shown.layout.grids.flatMap((box, i) =>
      (drawing.panels[i]?.handles ?? []).map((handle) => ({ handle, box })),
    );
    this.handles.show(targets, this.onDrag);
  }

  private paint(options: EChartsCoreOption, width: number, height: number): void {
    this.echarts ??= init(this.surface, null, { renderer: "svg", width, height });
    if (this.echarts.getWidth() !== width || this.echarts.getHeight() !== height)
      this.echarts.resize({ width, height });
    this.echarts.setOption(options, { notMerge: true });
    this.surface.querySelector("svg")?.setAttribute("viewBox", `0 0 ${width} ${height}`);
  }
}

function part(className: string): HTMLElement {
  return Object.assign(document.createElement("div"), { className, ariaHidden: "true" });
}

const charts = new WeakMap<HTMLElement, Chart>();

addEventListener("beforeprint", () => {
  for (const node of document.querySelectorAll<HTMLElement>(".chart")) finishChart(node);
});

/** Draws the result of chart.Options in node, and again whenever node's size changes. Handles show once onDrag is given. */
export function drawChart(node: HTMLElement, optionsJSON: string, onDrag?: OnDrag): void {
  const chart = charts.get(node) ?? new Chart(node);
  charts.set(node, chart);
  chart.draw(optionsJSON, onDrag);
}

/** Draws the chart in node now, however far it is from the screen. */
export function finishChart(node: HTMLElement): void {
  charts.get(node)?.render(true);
}

/** Makes one branch of the map in node stand out, or none for 0. */
export function lightBranch(node: HTMLElement, branch: number): void {
  charts.get(node)?.light(branch);
}

/** Frees the chart in node, if there is one. */
export function disposeChart(node: HTMLElement): void {
  charts.get(node)?.dispose();
  charts.delete(node);
}

/** The chart in node as a file of its own, in the colours of the present theme. */
export function chartSVG(node: HTMLElement): Blob {
  finishChart(node);
  const svg = node.querySelector("svg")?.cloneNode(true);
  if (!(svg instanceof SVGElement)) throw new Error("The figure has not been drawn yet.");
  const style = getComputedStyle(node);
  svg.removeAttribute("style");
  svg.querySelector("rect")?.setAttribute("fill", "var(--panel)");
  for (const attribute of ["fill", "stroke"]) {
    for (const element of svg.querySelectorAll(`[${attribute}^="var("]`)) {
      element.setAttribute(attribute, style.getPropertyValue(element.getAttribute(attribute)?.slice(4, -1) ?? ""));
    }
  }
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
}

/** The same as a PNG, at three times the size on screen. */
export async function chartPNG(node: HTMLElement): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(chartSVG(node));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(3 * image.width, 3 * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

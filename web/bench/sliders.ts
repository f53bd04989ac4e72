// Runs in a live lesson. It moves each control, and times the way to the painted frame that shows the new figure. Then
// it times ECharts alone, drawing the same figures from options that are ready.

import { type ECharts, getInstanceByDom } from "echarts/core";
import { disposeChart, drawChart } from "../assets/chart";

const movesPerLesson = 100;
const pause = (milliseconds: number) => new Promise((resume) => setTimeout(resume, milliseconds));

/** A message posted during a frame arrives once that frame has been painted. */
function painted(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  requestAnimationFrame(() => port2.postMessage(null));
  return new Promise((resume) => Object.assign(port1, { onmessage: resume }));
}

/** Starts at a different point of the frame each time, as a hand would. */
async function timeToPaint(move: number, change: () => unknown): Promise<number> {
  await pause((move * 7) % 17);
  const start = performance.now();
  await change();
  await painted();
  return performance.now() - start;
}

async function settled(): Promise<void> {
  while (document.documentElement.dataset.lab === "busy") await pause(2);
}

/** The options of each figure that the page draws, caught on their way to ECharts. */
const drawn: string[] = [];
const parse = JSON.parse;
JSON.parse = (text, reviver) => {
  const value = parse(text, reviver);
  if (value?.xTicks) drawn.push(text);
  return value;
};

/** Resolves when the chart changes, to false if it does not. */
function changeOf(chart: Element): Promise<boolean> {
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => end(true));
    const end = (changed: boolean) => {
      observer.disconnect();
      resolve(changed);
    };
    observer.observe(chart, { subtree: true, childList: true, attributes: true });
    setTimeout(() => end(false), 1500);
  });
}

/** Times a drag to and fro in small steps, for as long as they change the picture. */
async function drag(control: HTMLInputElement, chart: Element, moves: number) {
  const [min, max, start] = [Number(control.min), Number(control.max), control.value];
  let [at, step] = [Number(start), Math.max((max - min) / 50, Number(control.step) || 0)];
  const set = (value: string, event: string) => {
    control.value = value;
    control.dispatchEvent(new Event(event, { bubbles: true }));
  };
  const times: number[] = [];
  const figures: string[] = [];
  for (let move = 1; move <= moves; move++) {
    if (at + step < min || at + step > max) step = -step;
    at += step;
    let figure: string | undefined;
    const time = await timeToPaint(move, async () => {
      drawn.length = 0;
      const change = changeOf(chart);
      set(String(at), "input");
      if (await change) figure = drawn.at(-1);
    });
    if (!figure) break;
    times.push(time);
    figures.push(figure);
  }
  set(start, "input");
  set(start, "change");
  await painted();
  await settled();
  return { times, figures };
}

/** Times ECharts alone, in a chart that lies over the lesson's. It is a copy of the library, so it is warmed up first. */
async function redraw(chart: HTMLElement, figures: string[]): Promise<number[]> {
  const { top, left, width } = chart.getBoundingClientRect();
  const cover = document.body.appendChild(Object.assign(document.createElement("div"), { className: "slot" }));
  cover.style.cssText = `position: fixed; z-index: 99; top: ${top}px; left: ${left}px; width: ${width}px`;
  const twin = cover.appendChild(chart.cloneNode() as HTMLElement);
  chart.style.visibility = "hidden";
  for (const figure of figures) drawChart(twin, figure);
  const echarts = getInstanceByDom(twin.querySelector(".chart-surface") as HTMLElement) as ECharts;
  const setOption = echarts.setOption.bind(echarts);
  await painted();
  const times: number[] = [];
  for (const [move, figure] of figures.entries()) {
    let bare = () => {};
    echarts.setOption = (options) => {
      bare = () => setOption(options, { notMerge: true });
    };
    drawChart(twin, figure);
    times.push(await timeToPaint(move + 1, bare));
  }
  disposeChart(twin);
  cover.remove();
  chart.style.visibility = "";
  return times;
}

/** Returns the milliseconds of every move: in each control's first drag, in its second, and in ECharts alone. */
async function sliders(): Promise<Record<"first" | "second" | "bare", number[]>> {
  // Once it is live, a page stores the whole course for use offline, which is over before a reader gets to a slider.
  await navigator.serviceWorker.ready;
  for (const veiled of document.querySelectorAll<HTMLElement>("[data-veiled]")) veiled.style.display = "block";
  const charts = [...document.querySelectorAll<HTMLElement>(".chart")].filter((chart) => chart.checkVisibility());
  const controls = [...document.querySelectorAll<HTMLInputElement>("input[type=range]")].filter((control) =>
    control.checkVisibility(),
  );
  const moves = Math.ceil(movesPerLesson / controls.length);
  const all = { first: [] as number[], second: [] as number[], bare: [] as number[] };
  for (const control of controls) {
    const block = control.closest(".block") as Element;
    const chart = charts.find((chart) => block.compareDocumentPosition(chart) & Node.DOCUMENT_POSITION_FOLLOWING);
    if (!chart) continue;
    chart.scrollIntoView({ block: "center", behavior: "instant" });
    await pause(50);
    await settled(); // the page runs what has come near
    const first = await drag(control, chart, moves);
    if (first.figures.length < 2) continue;
    const { times, figures } = await drag(control, chart, moves);
    all.first.push(...first.times);
    all.second.push(...times);
    all.bare.push(...(await redraw(chart, figures)));
  }
  return all;
}

Object.assign(globalThis, { sliders });

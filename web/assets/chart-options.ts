// Completes the options from go-echarts with what it cannot say: places in pixels, formatters and the order of layers.
// A reader's text only ever comes out of a formatter function, so ECharts never reads it as a template.

import type { EChartsCoreOption } from "echarts/core";
import type { Axis, Drawing, Series, Ticks } from "./chart-drawing";
import { type Layout, legendSizes } from "./chart-layout";

export const fontSize = 14;

export function completeOptions(drawing: Drawing, layout: Layout, fontFamily: string): EChartsCoreOption {
  return {
    animation: false,
    textStyle: { fontFamily, fontSize },
    grid: layout.grids.map(({ numbers, ...box }) => ({ ...box, outerBoundsMode: "none" })),
    xAxis: drawing.xAxis.map((axis, i) => completeAxis(axis, drawing.xTicks[i], 26)),
    yAxis: drawing.yAxis.map((axis, i) => completeAxis(axis, drawing.yTicks[i], (layout.grids[i]?.numbers ?? 0) + 12)),
    title: layout.cells.map(({ title, titleBox: box }) => ({
      text: title,
      left: box.left + box.width / 2,
      top: box.top,
      padding: 0,
      textAlign: "center",
      textStyle: {
        color: "var(--ink)",
        fontSize: fontSize + 1,
        fontWeight: 600,
        width: box.width,
        overflow: "truncate",
      },
    })),
    legend: layout.cells.map(({ legend, legendBox: box }) => ({
      ...legendSizes,
      data: legend,
      formatter: (name: string) => legend.find((entry) => entry.name === name)?.text ?? "",
      left: box.left,
      top: box.top + 4,
      width: box.width,
      padding: 0,
      selectedMode: false,
      textStyle: { color: "var(--ink)", fontSize },
    })),
    series: (drawing.series ?? []).map((series, i) => ({
      ...series,
      ...(series.type === "custom" && { clip: true, renderItem: fillPolygons(series) }),
      z: 2 + i,
      silent: true,
      progressive: 0,
      emphasis: { disabled: true },
      lineStyle: { ...series.lineStyle, join: "round" },
      label: series.label && {
        ...series.label,
        formatter: (point: { name: string }) => point.name,
        textBorderColor: "var(--panel)",
        textBorderWidth: 3,
      },
    })),
  };
}

function completeAxis(axis: Axis, ticks: Ticks | undefined, nameGap: number) {
  const customValues = ticks?.at ?? [];
  return {
    ...axis,
    nameGap,
    nameMoveOverlap: false,
    nameTextStyle: { color: ticks?.color, fontSize: fontSize + 1, fontWeight: 600 },
    axisTick: { show: axis.axisLabel.show, length: 4, customValues },
    axisLabel: {
      ...axis.axisLabel,
      textMargin: [0, 5],
      customValues,
      formatter: (at: number) => ticks?.texts[customValues.indexOf(at)] ?? "",
    },
  };
}

function fillPolygons({ data, itemStyle }: Series) {
  const resolution = 10_000;
  return ({ coordSys: box }: { coordSys: { x: number; y: number; width: number; height: number } }) => ({
    type: "path",
    shape: { pathData: data[0]?.path },
    style: { fill: itemStyle?.color, opacity: itemStyle?.opacity },
    x: box.x,
    y: box.y + box.height,
    scaleX: box.width / resolution,
    scaleY: -box.height / resolution,
  });
}

// What package chart sends: see web/chart/chart.go. Every coordinate runs from 0 to 1.

export interface Drawing {
  series: Series[] | null;
  xAxis: Axis[];
  yAxis: Axis[];
  xTicks: Ticks[];
  yTicks: Ticks[];
  panels: Panel[];
}

export interface Series {
  type: "line" | "scatter" | "custom";
  /** A custom series has one item: the polygons to fill, in steps of 1/10,000. */
  data: { path?: string }[];
  itemStyle?: { color: string; opacity: number };
  lineStyle?: object;
  label?: object;
}

export interface Axis {
  gridIndex?: number;
  position?: "top" | "bottom";
  axisLabel: { show: boolean };
}

export interface Ticks {
  at: number[];
  texts: string[];
  color: string;
}

export interface Panel {
  title: string;
  place: "main" | "below" | "left";
  square: boolean;
  height: { wide: number; narrow: number };
  legend: { name: string; text: string }[];
  handles: Handle[];
}

export interface Handle {
  at: [number, number];
  color: string;
  x?: Binding;
  y?: Binding;
  /** The value for x's control on an even grid over the panel, in rows from the bottom. */
  field?: number[][];
}

export interface Binding {
  control: string;
  from: number;
  to: number;
}

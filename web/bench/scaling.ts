// Each job at its usual size and at ten times that. Time and memory should grow no faster than the job.

import { type Row, race } from "./race";
import { cellBreak, startEngine } from "./runtimes";

const each = (n: number, text: (i: number) => string, between = "\n") =>
  Array.from({ length: n }, (_, i) => text(i + 1)).join(between);
const scattered = (i: number) => (5 + 3 * Math.sin(i * i)).toFixed(4);
const list = (n: number, item: (i: number) => string) => `[${each(n, item, ", ")}]`;

/** A job's usual size, and its source at any size. One that names data.csv gets that many rows. */
const jobs: Record<string, [number, (n: number) => string]> = {
  "`cdf` statements": [1000, (n) => `X ~ Normal(0, 1)\nY = X^3 + X\n${each(n, (i) => `cdf(Y, ${i / n})`)}`],
  cells: [50, (n) => each(n, (i) => `X${i} ~ Gamma(${1 + i / n}, 1)\nmean(ln(X${i}))`, cellBreak)],
  "items of a typed list": [1e4, (n) => `d = ${list(n, scattered)}\nsd(d)\nmedian(d)\nplot(d)`],
  "rows of data": [5e4, () => 'x, y = data("data.csv", ["x", "y"])\ncorr(x, y)\nmedian(y)'],
  draws: [1e6, (n) => `s = sample(Gamma(2, 1), ${n})\nmean(s)\nsd(s)\nplot(s)`],
  "items of `iid`": [1000, (n) => `mean(sd(iid(Exponential(1), ${n})))`],
  "values of a `Discrete`": [1000, (n) => `K ~ Discrete(${list(n, scattered)}, 1..${n})\nmedian(K)\nplot(K)`],
  "parts of a `Mixture`": [10, (n) => `plot(Mixture(${list(n, (i) => `Normal(${scattered(i)}, 1)`)}, 1..${n}))`],
  "copies in `iidsum`": [100, (n) => `prob(iidsum(Uniform(0, 1), ${n}) > ${0.51 * n})`],
  "dice in `iidsum`": [100, (n) => `prob(iidsum(DiscreteUniform(1, 6), ${n}) > ${3.51 * n})`],
};

/** The best time on a new engine, and its memory after the first run. */
async function measure(source: string, n: number, rounds: number): Promise<{ time: number; memory: number }> {
  const engine = await startEngine();
  const csv = source.includes("data.csv") ? `x,y\n${each(n, (i) => `${scattered(i)},${scattered(i + 1)}`)}` : "";
  await engine(source, csv);
  const memory = engine.bytes();
  const { time } = await race({ time: async () => (await engine(source, csv)).milliseconds }, rounds);
  engine.stop();
  return { time, memory };
}

export async function scaling(rounds: number): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [name, [n, source]] of Object.entries(jobs)) {
    const usual = await measure(source(n), n, rounds);
    const large = await measure(source(10 * n), 10 * n, Math.ceil(rounds / 2));
    const sizes = `${(10 * n).toLocaleString("en")} ${name}, over ${n.toLocaleString("en")}`;
    const row = { unit: "times", peers: { "the job": 10 }, target: 1 };
    rows.push(
      { ...row, job: `Time for ${sizes} (${usual.time.toFixed(0)} ms)`, ours: large.time / usual.time },
      { ...row, job: `Memory for the same (${(usual.memory / 1e6).toFixed(0)} MB)`, ours: large.memory / usual.memory },
    );
  }
  return rows;
}

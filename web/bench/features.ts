// Everything else that a reader waits for. These have no peer: they are timed so that the worst can be found.

import { type Row, race } from "./race";
import { type Runtime, startEngine } from "./runtimes";

const normals = "X ~ Normal(0, 1)\nY ~ Normal(1, 2)";
const pair = "X, Y ~ Joint((x, y) -> exp(-(x^2 - x*y + y^2)), -inf, inf, -inf, inf)";

const cells = {
  "Plot a map with three branches": `${normals}\nplot(X^3 - 3X)`,
  "Plot a typed density": "plot(Density(x -> x^1.5*exp(-x)/(1 + x^2), 0, inf))",
  "A quantile, with no closed-form inverse": `${normals}\nquantile(X + sin(X)/2, 0.9)`,
  "A highest-density set": "hpd(Gamma(3, 2), 0.9)",
  "A density of two variables, at a point": `${normals}\npdf(X*Y, 0.5)`,
  "The same, plotted": `${normals}\nplot(X*Y)`,
  "The same, a quantile": `${normals}\nquantile(X*Y, 0.9)`,
  "A million draws of a dependent pair": `${pair}\nmean(sample(X*Y, 1e6))`,
  "A million draws of `Gamma(0.5, 1)`": "mean(sample(Gamma(0.5, 1), 1e6))",
  "The median of a million draws": "median(boxmuller(1e6))",
  "Read 100,000 rows": 'mean(data("data.csv", "t"))',
  "Fit a Cauchy centre to 1,000 of them":
    'd = first(data("data.csv", "t"), 1000)\nargmax(c -> loglik(Cauchy(c, 1), d), -9, 9)',
};

export async function features(engine: Runtime, rounds: number): Promise<Row[]> {
  const csv = `id,t\n${Array.from({ length: 1e5 }, (_, i) => `${i},${Math.tan(i).toFixed(6)}`).join("\n")}`;
  const entrants = Object.entries(cells).map(([job, source]) => [
    job,
    async () => (await engine(source, source.includes("data") ? csv : "")).milliseconds,
  ]);
  const best = await race(Object.fromEntries(entrants), rounds);
  const rows = Object.entries(best).map(([job, ours]) => ({ job, unit: "ms", ours, peers: {}, target: 0 }));
  const peers = { "10⁶ draws": await megabytes(1e6) };
  return [{ job: "Memory for 10⁸ draws", unit: "MB", ours: await megabytes(1e8), peers, target: 1 }, ...rows];
}

/** A new engine's memory, which never shrinks, after it has plotted n draws. */
async function megabytes(n: number): Promise<number> {
  const engine = await startEngine();
  await engine(`plot(boxmuller(${n}))`);
  return engine.bytes() / 1e6;
}

// Four jobs against webR, each as people write it there. Both sides are held to an answer that neither computed.

import { randomLcg, randomNormal } from "d3-random";
import { type Entrant, type Row, race } from "./race";
import type { Run, Runtime } from "./runtimes";

/** An answer, and how far from it a side may be. */
type Check = [got: number | undefined, want: number, tolerance: number];

interface Side {
  source: string;
  checks: (run: Run) => Check[];
  /** What the time is divided by, where the sides do different amounts of the job. */
  amount?: (run: Run) => number;
}

interface Job {
  job: string;
  unit?: string;
  csv?: string;
  /** Set where a run takes milliseconds, and so is repeated more often. */
  brief?: boolean;
  peer: string;
  ours: Side;
  r: Side;
}

const csvOf = (header: string, rows: number[][]) => [header, ...rows.map((row) => row.join(","))].join("\n");

/** Points lie in pairs, as far above the curve as below it, so the least squares are at the curve's own parameters. */
function curveFit(): Job {
  const noise = randomNormal.source(randomLcg(0.25))(0, 0.1);
  const [a, b, c] = [5, 2, 1];
  const rows = Array.from({ length: 500 }, (_, i) => [i / 50, noise()] as const).flatMap(([x, off]) =>
    [off, -off].map((by) => [x, a * Math.exp(-x / b) + c + by]),
  );
  const checks = ({ values }: Run) => [a, b, c].map((want, i): Check => [values[i], want, 1e-3]);
  return {
    job: "A decay of three parameters fitted to 1,000 points, with standard errors",
    csv: csvOf("x,y", rows),
    peer: "webR, `optim`",
    brief: true,
    ours: {
      checks,
      source: `x, y = data("data.csv", ["x", "y"])
best = fit((x, a, b, c) -> a*exp(-x/b) + c, x, y, errors = 0.1)
estimates(best)[1]
estimates(best)[2]
estimates(best)[3]`,
    },
    r: {
      checks,
      source: `d <- read.csv("data.csv"); x <- d$x; y <- d$y
half <- function(p) sum(((y - p[1] * exp(-x / p[2]) - p[3]) / 0.1)^2) / 2
best <- optim(c(4, 1, 0.5), half, hessian = TRUE)
c(best$par, sqrt(diag(solve(best$hessian))))`,
    },
  };
}

/** R keeps its default tolerance of about 1e-4. */
function nestedIntegral(job: string, want: number, ours: string, r: string): Job {
  return {
    job,
    peer: "webR, nested `integrate`",
    brief: true,
    ours: { source: ours, checks: ({ values }) => [[values[0], want, 1e-5 * want]] },
    r: { source: r, checks: ({ values }) => [[values[0], want, 1e-3 * want]] },
  };
}

/** The median of 15 exponentials is a sum of independent spacings, by Rényi's representation. */
function estimator(): Job {
  const spacings = [8, 9, 10, 11, 12, 13, 14, 15].map((k) => 1 / k);
  const mean = spacings.reduce((sum, s) => sum + s);
  const checks = ({ values }: Run): Check[] => [[values[0], mean, (5 * Math.hypot(...spacings)) / Math.sqrt(10_000)]];
  return {
    job: "The median of 15 exponentials, in 10,000 experiments",
    peer: "webR, `replicate`",
    ours: { checks, source: "mean(sample(median(iid(Exponential(1), 15)), 10000))" },
    r: { checks, source: "mean(replicate(10000, median(rexp(15))))" },
  };
}

/** The mean and the sd of the second of three parameters, by the trapezoidal rule on a grid that holds all the mass. */
function onGrid(log: (a: number, b: number, c: number) => number): [mean: number, sd: number] {
  const steps = Array.from({ length: 51 }, (_, i) => (i - 25) / 8);
  let [total, first, second] = [0, 0, 0];
  for (const a of steps) {
    for (const b of steps) {
      for (const c of steps) {
        const weight = Math.exp(log(a, b, c));
        [total, first, second] = [total + weight, first + weight * b, second + weight * b * b];
      }
    }
  }
  return [first / total, Math.sqrt(second / total - (first / total) ** 2)];
}

/** A side's effective sample size is (sd / its standard error)². R is given a proposal that is well tuned. */
function posterior(): Job {
  const random = randomLcg(0.75);
  const normal = randomNormal.source(random)();
  const rows = Array.from({ length: 100 }, () => [normal(), normal()] as const).map(
    ([x, z]): [number, number, number] => [x, z, Number(random() < 1 / (1 + Math.exp(-0.5 - x + z)))],
  );
  const [mean, sd] = onGrid((a, b, c) =>
    rows.reduce(
      (sum, [x, z, y]) => sum - Math.log1p(Math.exp((1 - 2 * y) * (a + b * x + c * z))),
      -(a * a + b * b + c * c) / 50,
    ),
  );
  const side = (source: string, read: (run: Run) => number[]): Side => ({
    source,
    checks: (run) => [[read(run)[0], mean, 5 * (read(run)[1] ?? 0)]],
    amount: (run) => (sd / (read(run)[1] ?? 0)) ** 2 / 1000,
  });
  return {
    job: "A logistic posterior of three parameters, on 100 points",
    unit: "ms for 1,000 effective draws",
    csv: csvOf("x,z,y", rows),
    peer: "webR, a Metropolis loop",
    ours: side(
      `x, z, y = data("data.csv", ["x", "z", "y"])
ll(a, b, c) = loglik(Bernoulli(1/(1 + exp(-a - b*x - c*z))), y)
A, B, C ~ Posterior([Normal(0, 5), Normal(0, 5), Normal(0, 5)], loglik = ll)
mean(B)`,
      ({ texts }) => texts?.[0]?.split("±").map(Number) ?? [],
    ),
    r: side(
      `d <- read.csv("data.csv"); x <- d$x; z <- d$z; y <- d$y
post <- function(p) sum(dbinom(y, 1, plogis(p[1] + p[2] * x + p[3] * z), log = TRUE)) + sum(dnorm(p, 0, 5, log = TRUE))
n <- 21000; chain <- matrix(0, n, 3); now <- c(0, 0, 0); height <- post(now)
for (i in 1:n) {
  proposed <- now + rnorm(3, 0, 0.37); other <- post(proposed)
  if (log(runif(1)) < other - height) { now <- proposed; height <- other }
  chain[i, ] <- now
}
b <- chain[-(1:1000), 2]
c(mean(b), sd(colMeans(matrix(b, ncol = 100))) / 10)`,
      ({ values }) => values,
    ),
  };
}

export async function peers(engine: Runtime, r: Runtime, rounds: number): Promise<Row[]> {
  const jobs = [
    curveFit(),
    nestedIntegral(
      "A typed double integral",
      Math.PI / 4,
      "integral(x -> integral(y -> exp(-x*(1 + y^2)), 0, 1), 0, inf)",
      "integrate(Vectorize(function(x) integrate(function(y) exp(-x * (1 + y^2)), 0, 1)$value), 0, Inf)$value",
    ),
    nestedIntegral(
      "The mean distance of a normal pair from the origin",
      Math.sqrt(Math.PI / 2),
      "X ~ Normal(0, 1)\nY ~ Normal(0, 1)\nmean(sqrt(X^2 + Y^2))",
      `inner <- function(x) integrate(function(y) sqrt(x^2 + y^2) * dnorm(y), -Inf, Inf)$value
integrate(function(x) sapply(x, inner) * dnorm(x), -Inf, Inf)$value`,
    ),
    estimator(),
    posterior(),
  ];
  const rows: Row[] = [];
  for (const { job, unit = "ms", csv, brief, peer, ...sides } of jobs) {
    const entrant =
      (runtime: Runtime, { source, checks, amount }: Side): Entrant =>
      async () => {
        const run = await runtime(source, csv);
        for (const [got, want, tolerance] of checks(run)) {
          if (!(Math.abs((got ?? Number.NaN) - want) <= tolerance))
            throw new Error(`${source}\ngave ${got}, not ${want}`);
        }
        return run.milliseconds / (amount?.(run) ?? 1);
      };
    const best = await race({ ours: entrant(engine, sides.ours), r: entrant(r, sides.r) }, brief ? 6 * rounds : rounds);
    rows.push({ job, unit, ours: best.ours, peers: { [peer]: best.r }, target: 2 });
  }
  return rows;
}

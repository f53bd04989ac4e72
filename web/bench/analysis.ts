// The σ→V analysis: the MLE, the normalized posterior, the MAP, the curves, and 100,000 accept/reject proposals.

import { randomLcg, randomNormal } from "d3-random";
import { type Entrant, type Row, race } from "./race";
import type { Runtime } from "./runtimes";

const notebook = `
d = data("data.csv")
ll(s) = loglik(Normal(0, s), d)
S ~ Posterior(Uniform(0.5, 2.5), loglik = ll)
V = S^2
argmax(ll, 0.5, 2.5)^2
mode(V)
kept = rejection(S, round(1e5/(2*pdf(S, mode(S)))))
plot(S, kept)
plot(V, kept^2)`;

/** The likelihood as it is usually typed, which is too slow for much data, and reduced by hand to a sum of squares. */
const likelihoods = {
  dnorm: "ll <- function(s) vapply(s, function(s) sum(dnorm(d, 0, s, log = TRUE)), 0)",
  reduced: "n <- length(d); squares <- sum(d^2); ll <- function(s) -n * log(s) - squares / (2 * s^2)",
};

const inR = (likelihood: string) => `
d <- scan("data.csv", skip = 1, quiet = TRUE)
${likelihood}
mle <- optimize(ll, c(0.5, 2.5), maximum = TRUE, tol = 1e-8)
like <- function(s) exp(ll(s) - mle$objective)
norm <- integrate(like, 0.5, mle$maximum, rel.tol = 1e-9)$value + integrate(like, mle$maximum, 2.5, rel.tol = 1e-9)$value
map <- optimize(function(v) ll(sqrt(v)) - log(v) / 2, c(0.25, 6.25), maximum = TRUE, tol = 1e-8)
s <- seq(0.5, 2.5, length.out = 400); v <- seq(0.25, 6.25, length.out = 400)
curves <- cbind(like(s) / norm, like(sqrt(v)) / (2 * sqrt(v) * norm))
proposed <- runif(1e5, 0.5, 2.5); kept <- proposed[runif(1e5) < like(proposed)]
counts <- cbind(tabulate((kept - 0.5) * 40 + 1, 80), tabulate((kept^2 - 0.25) * 80 / 6 + 1, 80))
c(mle$maximum^2, map$maximum)`;

export async function analysis(engine: Runtime, r: Runtime, rounds: number): Promise<Row[]> {
  const rows: Row[] = [];
  for (const points of [15, 10_000, 100_000]) {
    const data: number[] = Array.from({ length: points }, randomNormal.source(randomLcg(0.5))(0, 1.2));
    const csv = `x\n${data.map((x) => x.toFixed(8)).join("\n")}\n`;
    const squares = data.reduce((sum, x) => sum + x * x, 0);
    const entrant =
      (runtime: Runtime, source: string): Entrant =>
      async () => {
        const { milliseconds, values } = await runtime(source, csv);
        for (const [i, want] of [squares / points, squares / (points + 1)].entries()) {
          if (!(Math.abs((values[i] ?? 0) / want - 1) < 1e-5))
            throw new Error(`${source}\ngave ${values[i]}, not ${want}`);
        }
        return milliseconds;
      };
    const { ours, reduced } = await race(
      { ours: entrant(engine, notebook), reduced: entrant(r, inR(likelihoods.reduced)) },
      6 * rounds,
    );
    const row = { job: `σ→V, ${points.toLocaleString("en")} points`, unit: "ms", ours, target: 2 };
    if (points === 15) {
      rows.push({ ...row, peers: await race({ "webR, with `dnorm`": entrant(r, inR(likelihoods.dnorm)) }, rounds) });
    }
    rows.push({ ...row, peers: { "webR, likelihood reduced by hand": reduced } });
  }
  return rows;
}

// Draws, histogram included. Pushforward's time is that of a whole cell, from its text to a finished figure.

import * as loops from "./loops";
import { type Entrant, type Row, race } from "./race";
import type { Runtime } from "./runtimes";

const wavy = "exp(-x^2/2)*(1 + sin(3*x)^2)";

export async function draws(engine: Runtime, r: Runtime, rounds: number): Promise<Row[]> {
  const lab =
    (source: string, n = 1e7): Entrant =>
    async () =>
      ((await engine(`n = ${n}\nU ~ Uniform(0, 1)\nV ~ Uniform(0, 1)\nplot(${source})`)).milliseconds * 1e6) / n;
  const js =
    (loop: (n: number) => void, n = 2e6): Entrant =>
    async () => {
      const start = performance.now();
      loop(n);
      return ((performance.now() - start) * 1e6) / n;
    };
  const webR =
    (source: string, n = 5e5): Entrant =>
    async () =>
      ((await r(`n <- ${n}; x <- { ${source} }; tabulate((x + 4) * ${loops.bins / 8} + 1, ${loops.bins})`))
        .milliseconds *
        1e6) /
      n;

  const rows: Row[] = [];
  const add = (job: string, target: number, ours: number, peers: Record<string, number>) =>
    rows.push({ job, unit: "ns a draw", ours, peers, target });

  const { boxMuller, polar, normal, ...normals } = await race(
    {
      boxMuller: lab("boxmuller(n)"),
      polar: lab("polar(n)"),
      normal: lab("sample(Normal(0, 1), n)"),
      "JavaScript Box–Muller": js(loops.handBoxMuller),
      "JavaScript polar": js(loops.handPolar),
      "stdlib Box–Muller": js(loops.stdlibBoxMuller),
      "stdlib ziggurat": js(loops.stdlibZiggurat),
      "d3-random polar": js(loops.d3Polar),
      "webR Box–Muller": webR("r <- sqrt(-2 * log(runif(n/2))); a <- runif(n/2, 0, 2*pi); c(r * cos(a), r * sin(a))"),
      "webR rnorm": webR("rnorm(n)"),
    },
    rounds,
  );
  const named = (method: string) =>
    Object.fromEntries(Object.entries(normals).filter(([name]) => name.includes(method)));
  add("`boxmuller(n)`", 2.5, boxMuller, named("Box–Muller"));
  add("`polar(n)`", 2.5, polar, named("polar"));
  add("`sample(Normal(0, 1), n)`", 2.5, normal, normals);

  const density = `Density(x -> ${wavy}, -4, 4)`;
  const { rejection, inversion, ...rejections } = await race(
    {
      rejection: lab(`rejection(${density}, n)`, 2e6),
      inversion: lab(`sample(${density}, n)`, 1e6),
      JavaScript: js(loops.handRejection, 1e6),
      "math.js": js(loops.mathjsRejection(wavy), 5e4),
      webR: webR(`m <- 4 * n; x <- runif(m, -4, 4); x[runif(m, 0, ${loops.wavyTop}) < ${wavy}]`, 2e5),
    },
    rounds,
  );
  add("`rejection` from a typed density", 2, rejection, rejections);
  add("`sample` from it, a million draws with set-up", 10, inversion, rejections);

  for (const [formula, loop] of Object.entries(loops.typed)) {
    const inJavaScript: Record<string, Entrant> = { JavaScript: js(loop) };
    if (formula === "-log(U)") inJavaScript["d3-random"] = js(loops.d3Exponential);
    const { ours, mathjs, ...peers } = await race(
      {
        ours: lab(`sample(${formula}, n)`),
        mathjs: js(loops.mathjsFormula(formula), 2e5),
        webR: webR(`U <- runif(n); ${formula.includes("V") ? "V <- runif(n); " : ""}${formula}`),
        ...inJavaScript,
      },
      rounds,
    );
    add(`Typed \`${formula}\``, 2.5, ours, peers);
    add("The same, against math.js", 10, ours, { "math.js": mathjs });
  }
  return rows;
}

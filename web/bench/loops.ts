// The JavaScript peers. Each makes n draws and counts them in a histogram. Each has a loop of its own, because a shared
// loop that called many different functions would be slower than what a careful programmer writes.

import boxMuller from "@stdlib/random-base-box-muller";
import ziggurat from "@stdlib/random-base-improved-ziggurat";
import { randomExponential, randomNormal } from "d3-random";
import { compile } from "mathjs/number";

export const bins = 80;
const counts = new Int32Array(bins);

/** Counts x if it is between -4 and 4. */
function count(x: number): void {
  const bin = (x + 4) * (bins / 8);
  if (bin >= 0 && bin < bins) (counts[bin | 0] as number)++;
}

export function handBoxMuller(n: number): void {
  for (let i = 0; i < n; i += 2) {
    const radius = Math.sqrt(-2 * Math.log(1 - Math.random()));
    const angle = 2 * Math.PI * Math.random();
    count(radius * Math.cos(angle));
    count(radius * Math.sin(angle));
  }
}

export function handPolar(n: number): void {
  for (let i = 0; i < n; ) {
    const x = 2 * Math.random() - 1;
    const y = 2 * Math.random() - 1;
    const s = x * x + y * y;
    if (s >= 1 || s === 0) continue;
    const scale = Math.sqrt((-2 * Math.log(s)) / s);
    count(scale * x);
    count(scale * y);
    i += 2;
  }
}

export function stdlibBoxMuller(n: number): void {
  for (let i = 0; i < n; i++) count(boxMuller());
}

export function stdlibZiggurat(n: number): void {
  for (let i = 0; i < n; i++) count(ziggurat());
}

const d3Normal = randomNormal();
export function d3Polar(n: number): void {
  for (let i = 0; i < n; i++) count(d3Normal());
}

const d3Rate1 = randomExponential(1);
export function d3Exponential(n: number): void {
  for (let i = 0; i < n; i++) count(d3Rate1());
}

/** Formulas of uniform U and V, in a spelling that R and math.js share, each with the same as it is written by hand. */
export const typed: Record<string, (n: number) => void> = {
  "-log(U)": (n) => {
    for (let i = 0; i < n; i++) count(-Math.log(1 - Math.random()));
  },
  "sqrt(-2*log(U))*cos(2*pi*V)": (n) => {
    for (let i = 0; i < n; i++)
      count(Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random()));
  },
  "tan(pi*(U - 0.5))": (n) => {
    for (let i = 0; i < n; i++) count(Math.tan(Math.PI * (Math.random() - 0.5)));
  },
  "atan(9*U)*V^1.5": (n) => {
    for (let i = 0; i < n; i++) count(Math.atan(9 * Math.random()) * Math.random() ** 1.5);
  },
  "tanh(3*U - 1)*V^2.7": (n) => {
    for (let i = 0; i < n; i++) count(Math.tanh(3 * Math.random() - 1) * Math.random() ** 2.7);
  },
  "floor(-2*log(U))": (n) => {
    for (let i = 0; i < n; i++) count(Math.floor(-2 * Math.log(1 - Math.random())));
  },
  // The rest were kept out of tuning.
  "(-log(U))^0.4 + V/2": (n) => {
    for (let i = 0; i < n; i++) count((-Math.log(1 - Math.random())) ** 0.4 + Math.random() / 2);
  },
  "exp(-U)*sin(7*V)": (n) => {
    for (let i = 0; i < n; i++) count(Math.exp(-Math.random()) * Math.sin(7 * Math.random()));
  },
  "log(U/(1 - U))/2": (n) => {
    for (let i = 0; i < n; i++) {
      const u = Math.random();
      count(Math.log(u / (1 - u)) / 2);
    }
  },
  "atanh(2*U - 1) + 10^(-V)": (n) => {
    for (let i = 0; i < n; i++) count(Math.atanh(2 * Math.random() - 1) + 10 ** -Math.random());
  },
  "abs(U - V)/(1 + U^2)": (n) => {
    for (let i = 0; i < n; i++) {
      const u = Math.random();
      count(Math.abs(u - Math.random()) / (1 + u * u));
    }
  },
};

/** The greatest value of the wavy density, which the peers are given and Pushforward must find. */
export const wavyTop = 1.76792;

export function handRejection(n: number): void {
  for (let i = 0; i < n; ) {
    const x = 8 * Math.random() - 4;
    const wave = Math.sin(3 * x);
    if (wavyTop * Math.random() >= Math.exp((-x * x) / 2) * (1 + wave * wave)) continue;
    count(x);
    i++;
  }
}

export function mathjsFormula(text: string): (n: number) => void {
  return (n) => {
    const formula = compile(text);
    const scope = new Map<string, number>();
    const usesV = text.includes("V");
    for (let i = 0; i < n; i++) {
      scope.set("U", 1 - Math.random());
      if (usesV) scope.set("V", Math.random());
      count(formula.evaluate(scope));
    }
  };
}

export function mathjsRejection(text: string): (n: number) => void {
  return (n) => {
    const density = compile(text);
    const scope = new Map<string, number>();
    for (let i = 0; i < n; ) {
      const x = 8 * Math.random() - 4;
      if (wavyTop * Math.random() >= density.evaluate(scope.set("x", x))) continue;
      count(x);
      i++;
    }
  };
}

// Cuts STIX Two Math down to the characters that formulas commonly use, and writes it to the file that is named.
// For any other character the browser fetches the whole font: see css/fonts.css.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import subsetFont from "subset-font";

const whole = import.meta.resolve("@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2");
const css = await readFile(new URL("../css/fonts.css", import.meta.url), "utf8");
const ranges = css.slice(css.indexOf("maths.woff2")).split("}")[0] ?? "";

let characters = "";
for (const [, first = "", last = first] of ranges.matchAll(/U\+(\w+)(?:-(\w+))?/gi)) {
  for (let code = Number.parseInt(first, 16); code <= Number.parseInt(last, 16); code++) {
    characters += String.fromCodePoint(code);
  }
}

const [, , output = "maths.woff2"] = process.argv;
await mkdir(dirname(output), { recursive: true });
await writeFile(output, await subsetFont(await readFile(new URL(whole)), characters, { targetFormat: "woff2" }));

// The one setting of Temml, used by the site builder and in the browser alike.
import temml from "temml";

const roles = ["inp", "out"];

/** Returns a formula as MathML, or why it is bad TeX. */
export function typeset(source: string, display: boolean): { mathml?: string; error?: string } {
  // Temml breaks no line in display mode. So that a long formula fits a phone, only what needs that mode gets it.
  const displayMode = display && /\\(begin|tag)\b|\\\\/.test(source);
  try {
    const mathml = temml.renderToString(display && !displayMode ? `\\displaystyle ${source}` : source, {
      displayMode,
      wrap: display ? "=" : "tex",
      throwOnError: true,
      macros: Object.fromEntries(roles.map((role) => [`\\${role}`, `\\class{${role}}{#1}`])),
      trust: (context) => context.command === "\\class" && roles.includes(context.class),
      maxSize: [20, 200],
    });
    return { mathml };
  } catch (error) {
    return { error: (error as Error).message.replace(/\s+/g, " ").trim() };
  }
}

// Reads [formula, displayed] pairs as JSON, and writes what KaTeX has against them.
import { json } from "node:stream/consumers";
import katex from "katex";

const complaints = [];
for (const [formula, displayMode] of await json(process.stdin)) {
  try {
    katex.renderToString(formula, { displayMode, output: "mathml", strict: "error" });
  } catch (error) {
    complaints.push(`${error.message}\n  in ${formula}`);
  }
}
console.log(JSON.stringify(complaints));

// Reads [formula, displayed] pairs as JSON, and writes what KaTeX has against them.
const katex = require("katex");

const complaints = [];
for (const [formula, displayMode] of JSON.parse(require("fs").readFileSync(0, "utf8"))) {
  try {
    katex.renderToString(formula, { displayMode, output: "mathml", strict: "error" });
  } catch (error) {
    complaints.push(`${error.message}\n  in ${formula}`);
  }
}
console.log(JSON.stringify(complaints));

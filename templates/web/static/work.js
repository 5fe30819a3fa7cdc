// Hand work. An editor holds many lines and a blank holds one; in the order of the page they make
// up a work file, which is what the server checks.

const MOST_ROWS = 2000; // then one row takes the rest, so that a stray paste cannot freeze the page

export const places = (view) => [...view.querySelectorAll(".editor, .blank-line")];
export const entries = (view) => [...view.querySelectorAll(".editor textarea, .blank-line input")];

export const typedIn = (view) => entries(view).map((entry) => entry.value);

export function retype(view, values = []) {
  entries(view).forEach((entry, k) => (entry.value = values[k] ?? ""));
  rule(view);
}

const values = (parent) => [...parent.querySelectorAll("input")].map((box) => box.value.trim());

// A box holds one number, so a comma in it cannot part two, as it might in a typed matrix.
const entry = (text) => text.replace(/^([-−]?0|[-−]?\d+(?!,\d{3}$)),(\d+)$/, "$1.$2") || "0";

function claim(blank) {
  const rows = [...blank.querySelectorAll("tr")].map((row) => values(row).map(entry).join(" & "));
  return `${blank.dataset.name} = ${rows.length ? `[${rows.join("; ")}]` : values(blank)[0]}`;
}

function linesOf(place) {
  const text = place.querySelector("textarea")?.value;
  // Characters that end a line for the server, but not on the screen, would upset the numbering.
  if (text !== undefined) return text.replace(/[\v\f\x1c-\x1e\x85\u2028\u2029]/g, " ").split("\n");
  return [values(place).every(Boolean) ? claim(place) : ""];
}

export const workIn = (view) => places(view).flatMap(linesOf).join("\n");

// A matrix that is half filled in is no part of the work yet, but its right entries get a tick.
export const begun = (view) =>
  places(view).filter((place) => values(place).some(Boolean) && values(place).includes(""));

export function draftsIn(view) {
  const lines = workIn(view).split("\n");
  return begun(view).map((blank) => [...lines.slice(0, blank.dataset.line - 1), claim(blank)].join("\n"));
}

// The mark of the line with the caret, if that is at fault, as a line is while it is being typed.
export function unfinished(marks) {
  const field = document.activeElement;
  const rows = field.closest(".editor")?.querySelectorAll(".row");
  const row = rows?.[field.value.slice(0, field.selectionStart).split("\n").length - 1];
  const line = (row ?? field.closest(".blank-line"))?.dataset.line;
  return marks.find((mark) => mark.note && String(mark.line) === line);
}

export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

// Number the lines, and lay an unseen copy under each line of an editor, so that its row is as tall
// as the line is once wrapped. A line that has changed loses its verdict until the next comes.
export function rule(view) {
  let number = 0;
  for (const place of places(view)) {
    const lines = linesOf(place);
    const start = number + 1;
    number += lines.length;
    if (lines.length > MOST_ROWS) lines.push(lines.splice(MOST_ROWS).join("\n"));
    const holder = place.querySelector(".rows");
    const old = holder ? [...holder.children] : [place];
    const rows = lines.map((text, k) => {
      const cells = ["number", "copy", "mark"];
      const row = old[k] ?? element("div", "row", ...cells.map((name) => element("span", name)));
      row.querySelector(".number").textContent = row.dataset.line = start + k;
      if (row.text !== text) unmark(row);
      if (holder && row.text !== text) row.querySelector(".copy").textContent = `${text}\n`;
      row.text = text;
      return row;
    });
    holder?.append(...rows.slice(old.length));
    for (const row of old.slice(lines.length)) row.remove();
  }
}

export function unmark(row) {
  for (const marked of [row, ...row.querySelectorAll("td")]) delete marked.dataset.verdict;
  Object.assign(row.querySelector(".mark"), { innerHTML: "", words: "", title: "" });
}

// Hand work and its verdicts. An editor holds many lines and a blank holds one; in the order of
// the page they make up a work file, which is what the server checks.

import { say } from "./server.js";

const places = (view) => [...view.querySelectorAll(".editor, .blank-line")];
const entries = (view) => [...view.querySelectorAll(".editor textarea, .blank-line input")];

export const typedIn = (view) => entries(view).map((entry) => entry.value);

export function retype(view, values = []) {
  entries(view).forEach((entry, k) => (entry.value = values[k] ?? ""));
  rule(view);
}

function linesOf(place) {
  if (place.matches(".editor")) return place.querySelector("textarea").value.split("\n");
  const values = (parent) => [...parent.querySelectorAll("input")].map((box) => box.value.trim());
  if (!values(place).every(Boolean)) return [""];
  const row = (cells) => values(cells).map((value) => `(${value})`).join(", ");
  const rows = [...place.querySelectorAll("tr")].map(row);
  return [`${place.dataset.name} = ${rows.length ? `[${rows.join("; ")}]` : values(place)[0]}`];
}

export const workIn = (view) => places(view).flatMap(linesOf).join("\n");

function element(tag, className, ...children) {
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
    const holder = place.querySelector(".rows");
    const old = holder ? [...holder.children] : [place];
    const rows = lines.map((text, k) => {
      const cells = ["number", "copy", "mark"];
      const row = old[k] ?? element("div", "row", ...cells.map((name) => element("span", name)));
      row.querySelector(".number").textContent = row.dataset.line = ++number;
      if (row.text !== text) setMark(row);
      if (holder && row.text !== text) row.querySelector(".copy").textContent = `${text}\n`;
      row.text = text;
      return row;
    });
    holder?.append(...rows.slice(old.length));
    for (const row of old.slice(lines.length)) row.remove();
  }
}

function setMark(row, mark) {
  const place = row.querySelector(".mark");
  if (mark) row.dataset.verdict = mark.verdict;
  else delete row.dataset.verdict;
  if (place.words !== mark?.words) place.innerHTML = mark?.words ?? "";
  place.words = mark?.words;
  place.title = place.textContent.trim();
  for (const box of row.querySelectorAll("input")) box.ariaInvalid = false;
  for (const [i, j] of mark?.cells ?? []) {
    const cell = row.querySelector("table")?.rows[i - 1]?.cells[(j || 1) - 1];
    if (cell) cell.firstChild.ariaInvalid = true;
  }
}

// The first mistake is explained at once. Other notes open on request, and then stay open.
export function showVerdicts(view, { marks, first, summary, done }) {
  const byLine = new Map(marks.map((mark) => [mark.line, mark]));
  const holders = [...view.querySelectorAll(".notes")];
  places(view).forEach((place, k) => {
    const notes = [];
    for (const row of place.matches(".editor") ? place.querySelectorAll(".row") : [place]) {
      const mark = byLine.get(Number(row.dataset.line));
      setMark(row, mark);
      if (!mark?.note) continue;
      const old = holders[k].querySelector(`[data-line="${mark.line}"]`);
      const note = old?.note === mark.note ? old : noteOn(mark, row, old?.open);
      note.open ||= note !== old && (mark.line === first || !first || row === place);
      notes.push(note);
    }
    const same = notes.length === holders[k].children.length && notes.every((n) => n.isConnected);
    if (!same) holders[k].replaceChildren(...notes);
  });
  const said = view.querySelector(".summary");
  if (said.summary !== summary) said.innerHTML = said.summary = summary;
  said.classList.toggle("done", done);
}

function noteOn(mark, row, open) {
  const title = element("summary", "", say("line", mark), element("code", "", row.text));
  const note = element("details", "note", title);
  note.insertAdjacentHTML("beforeend", mark.note);
  Object.assign(note.dataset, { line: mark.line, verdict: mark.verdict });
  return Object.assign(note, { note: mark.note, open: Boolean(open) });
}

// Enter goes on to the next blank, and a verdict leads to its note.
export function watchWork(view) {
  view.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches(".blank-line input")) return;
    event.preventDefault();
    const all = entries(view);
    all[all.indexOf(event.target) + 1]?.focus();
  });
  view.addEventListener("click", (event) => {
    const line = event.target.closest(".mark")?.parentElement.dataset.line;
    const note = line && view.querySelector(`.note[data-line="${line}"]`);
    if (!note) return;
    note.open = true;
    note.scrollIntoView({ block: "nearest" });
  });
}

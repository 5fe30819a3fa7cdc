// What the server says of hand work: a mark beside each line, and notes below.

import { say } from "./server.js";
import { begun, element, entries, places, unmark } from "./work.js";

function setMark(row, mark) {
  const place = row.querySelector(".mark");
  if (mark) row.dataset.verdict = mark.verdict;
  else unmark(row);
  if (mark && place.words !== mark.words) place.innerHTML = place.words = mark.words;
  place.title = place.textContent.trim();
  markCells(row, (box, isListed) => isListed && "wrong", mark?.cells ?? []);
}

// `listed` holds rows and columns, counted from 1. A vector's entry may have no column.
function markCells(blank, verdict, listed) {
  for (const cell of blank.querySelectorAll("td")) {
    const [i, j] = [cell.parentElement.rowIndex + 1, cell.cellIndex + 1];
    const isListed = listed.some(([row, column]) => row === i && (column || j) === j);
    cell.dataset.verdict = verdict(cell.firstChild, isListed) || "";
    cell.firstChild.ariaInvalid = cell.dataset.verdict === "wrong";
  }
}

// The first mistake is explained at once. Other notes open on request, and then stay open.
export function showVerdicts(view, { marks = [], drafts = [], first, summary = "", done = false } = {}) {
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
      const leads = mark.line === first || !first;
      note.open ||= leads && !note.led;
      note.led = leads;
      notes.push(note);
    }
    const same = notes.length === holders[k].children.length && notes.every((n) => n.isConnected);
    if (!same) holders[k].replaceChildren(...notes);
  });
  begun(view).forEach((blank, k) => {
    const count = [...blank.querySelectorAll("input")].filter((box) => !box.value.trim()).length;
    blank.querySelector(".mark").textContent = say("left", { count });
    const tick = (box, isListed) => box.value.trim() && !isListed && "correct";
    if (drafts[k]) markCells(blank, tick, drafts[k]);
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
export function watchVerdicts(view) {
  view.addEventListener("input", (event) => delete event.target.closest("td")?.dataset.verdict);
  view.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches(".blank-line input")) return;
    event.preventDefault();
    const all = entries(view);
    all[all.indexOf(event.target) + 1]?.focus();
  });
  view.addEventListener("click", (event) => {
    const line = event.target.closest(".mark")?.closest("[data-line]").dataset.line;
    const note = line && view.querySelector(`.note[data-line="${line}"]`);
    if (!note) return;
    note.open = true;
    note.scrollIntoView({ block: "nearest" });
  });
}

// The three views. Any change asks the server for the view again; nothing is worked out here.

import { blame, fieldsOf, filesOf, fill, formOf, grow, watchFiles } from "./forms.js";
import { recall, remember, setAddress } from "./memory.js";
import { abandon, ask, say } from "./server.js";
import { showSteps } from "./steps.js";
import { retype, rule, showVerdicts, typedIn, watchWork, workIn } from "./work.js";

const PAUSE = 200; // milliseconds without typing, after which it is sent
const METHOD = ".main.choice:not(.showing) select"; // all that a random problem takes from the form
const $ = (id) => document.getElementById(id);
const tabs = [...document.querySelectorAll("[role=tab]")];

const state = {
  kind: $("kind").value,
  view: document.body.dataset.view,
  steps: null, // how many are shown, or null for the whole solution
  // Each by kind, so that a look at another kind loses nothing.
  fields: {},
  files: {},
  work: {},
  practice: {}, // the seed of the random problem, and what is typed for each method
};
let reveal = [];
let sheetShown; // the problem whose blanks are on the page
let timer;

function problem() {
  const [kind, form] = [state.kind, formOf(state.kind)];
  if (state.view !== "practise") return { kind, fields: fieldsOf(form), files: filesOf(form) };
  state.practice[kind] ??= { seed: 1 + Math.floor(Math.random() * 999_999), typed: {} };
  const fields = fieldsOf(form, METHOD);
  return { kind, fields, seed: state.practice[kind].seed };
}

function complain(message = "", fields = []) {
  if ($("error").textContent !== message) $("error").textContent = message;
  blame(formOf(state.kind), fields);
}

// The reply, unless it is an error or came too late. After an error the last result is dimmed.
async function answer(job, request) {
  const reply = await ask("view", job, request);
  if (!reply) return null;
  complain(reply.error, reply.fields);
  document.body.classList.toggle("stale", Boolean(reply.error));
  return reply.error ? null : reply;
}

const views = {
  async solution(request) {
    const reply = await answer("solve", request);
    if (!reply) return;
    $("worked").innerHTML = reply.solution;
    pace(state.steps);
  },

  async check(request) {
    const reply = await answer("check", { ...request, work: workIn($("check")), reveal });
    if (!reply) return;
    if ($("statement").shown !== reply.problem) {
      $("statement").innerHTML = $("statement").shown = reply.problem;
    }
    showVerdicts($("check"), reply);
  },

  async practise(request) {
    const [view, name] = [$("practise"), JSON.stringify(request)];
    if (sheetShown !== name) {
      sheetShown = null;
      for (const id of ["sheet", "key"]) $(id).replaceChildren();
      showVerdicts(view, { marks: [], summary: "", done: false });
      $("give-up").ariaExpanded = false;
      const reply = await answer("practise", request);
      if (!reply) return;
      $("sheet").innerHTML = reply.sheet;
      retype(view, state.practice[request.kind].typed[name]);
      sheetShown = name;
    }
    const work = workIn(view);
    if (!work.trim()) return showVerdicts(view, { marks: [], summary: "", done: false });
    const reply = await answer("check", { ...request, work, reveal });
    if (reply) showVerdicts(view, reply);
  },
};

function pace(steps) {
  state.steps = steps;
  $("paced").checked = steps !== null;
  return showSteps(steps ?? Infinity);
}

function arrange() {
  document.body.dataset.view = state.view;
  $("kind").value = state.kind;
  for (const form of document.forms) form.hidden = form !== formOf(state.kind);
  for (const tab of tabs) {
    tab.ariaSelected = tab.value === state.view;
    tab.tabIndex = tab.value === state.view ? 0 : -1;
  }
  document.title = `${$("kind").selectedOptions[0].text} · derive`;
}

function refresh() {
  clearTimeout(timer);
  arrange();
  const request = problem();
  const { kind, fields, files = {}, seed } = request;
  const always = { kind, ...(state.view !== "solution" && { view: state.view }), ...(seed && { seed }) };
  setAddress(always, Object.keys(files).length ? {} : fields);
  remember(state);
  return views[state.view](request);
}

function refreshSoon() {
  abandon("view"); // its verdicts would be for other lines
  remember(state);
  clearTimeout(timer);
  timer = setTimeout(refresh, PAUSE);
}

function problemChanged() {
  const form = formOf(state.kind);
  state.fields[state.kind] = fieldsOf(form);
  state.files[state.kind] = filesOf(form);
  if (state.steps !== null) state.steps = 0;
  reveal = [];
  refreshSoon();
}

function turnTo(change) {
  Object.assign(state, change);
  reveal = [];
  complain();
  document.body.classList.remove("stale");
  refresh();
}

// The form

$("kind").addEventListener("change", () => {
  for (const id of ["worked", "statement"]) $(id).innerHTML = $(id).shown = "";
  retype($("check"), state.work[$("kind").value]);
  showVerdicts($("check"), { marks: [], summary: "", done: false });
  turnTo({ kind: $("kind").value, steps: state.steps && 0 });
});
for (const form of document.forms) {
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", (event) => {
    grow(event.target);
    problemChanged();
  });
}
watchFiles(() => state.view !== "practise" && formOf(state.kind), problemChanged, complain);

// The views

tabs.forEach((tab, k) => {
  tab.addEventListener("click", () => turnTo({ view: tab.value }));
  tab.addEventListener("keydown", (event) => {
    const to = { ArrowLeft: k - 1, ArrowRight: k + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    tabs.at(to % tabs.length).focus();
    document.activeElement.click();
  });
});

$("paced").addEventListener("change", () => {
  pace($("paced").checked ? 0 : null);
  remember(state);
});
$("next").addEventListener("click", () => {
  const step = pace(state.steps + 1);
  if ($("onward").hidden) Object.assign(step, { tabIndex: -1 }).focus();
  step.scrollIntoView({ block: "start" });
  remember(state);
});
$("rest").addEventListener("click", () => $("paced").click());

for (const view of [$("check"), $("practise")]) {
  watchWork(view);
  view.addEventListener("input", () => {
    rule(view);
    if (view === $("check")) state.work[state.kind] = typedIn(view);
    else state.practice[state.kind].typed[sheetShown] = typedIn(view);
    refreshSoon();
  });
  view.addEventListener("click", async (event) => {
    if (!event.target.matches(".reveal")) return;
    const { line } = event.target.closest(".note").dataset;
    reveal.push(JSON.parse(event.target.dataset.claim));
    await refresh();
    view.querySelector(`.note[data-line="${line}"] summary`)?.focus();
  });
}

for (const id of ["draw", "another"]) {
  $(id).addEventListener("click", () => {
    delete state.practice[state.kind];
    turnTo({});
    $("draw").focus();
  });
}
$("give-up").addEventListener("click", async () => {
  const [hide, name] = [$("key").hasChildNodes(), sheetShown];
  const reply = hide ? { solution: "" } : await ask("key", "solve", problem());
  if (!reply || name !== sheetShown) return;
  if (reply.error) return complain(reply.error);
  $("key").innerHTML = reply.solution;
  $("give-up").ariaExpanded = !hide;
});

for (const button of document.querySelectorAll(".downloads button")) {
  button.addEventListener("click", async () => {
    const work = state.view === "check" ? workIn($("check")) : "";
    const request = { ...problem(), work, view: state.view, format: button.value };
    const reply = await ask(`download ${button.value}`, "download", request);
    if (!reply) return;
    complain(reply.error ?? reply.warning, reply.fields);
    if (reply.error) return;
    const bytes = Uint8Array.from(atob(reply.data), (character) => character.charCodeAt(0));
    const href = URL.createObjectURL(new Blob([bytes]));
    Object.assign(document.createElement("a"), { href, download: reply.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

// The start. After a reload all is as it was. A new address brings its own problem, which the
// server has put in the form, and the rest of what was typed stays.

const { address, forgotten = [], ...saved } = recall();
const query = new URLSearchParams(location.search);
const reloaded = address === location.search;
const opened = { kind: state.kind, view: state.view, steps: null };
Object.assign(state, saved, reloaded && formOf(saved.kind) ? {} : opened);
const brought = [...query.keys()].some((key) => !["kind", "view", "seed"].includes(key));
if (!reloaded && brought && state.view !== "practise") {
  delete state.fields[state.kind];
  delete state.files[state.kind];
}
if (!reloaded && state.view === "practise" && state.kind in state.fields) {
  const form = formOf(state.kind);
  for (const { name, value } of form.querySelectorAll(METHOD)) state.fields[state.kind][name] = value;
}
const seed = Number(query.get("seed"));
if (Number.isSafeInteger(seed) && seed > 0 && seed !== state.practice[state.kind]?.seed) {
  state.practice[state.kind] = { seed, typed: {} };
}
for (const form of document.forms) {
  const kind = form.id.replace("form-", "");
  fill(form, state.fields[kind] ?? fieldsOf(form), state.files[kind]);
}
retype($("check"), state.work[state.kind]);
if (state.view !== "solution" || state.kind in state.fields || state.steps !== null) await refresh();
else arrange();
if (forgotten.length) complain(say("forgotten", { name: forgotten.join(", ") }));

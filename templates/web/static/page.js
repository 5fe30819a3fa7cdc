// The three views. Any change asks the server for the view again; nothing is worked out here.

import { blame, fieldsOf, filesOf, fill, grow, watchFiles } from "./forms.js";
import { recall, recallFiles, remember, rememberFiles, setAddress } from "./memory.js";
import { abandon, ask, say } from "./server.js";
import { showSteps } from "./steps.js";
import { keepInSight } from "./reminder.js";
import { showVerdicts, watchVerdicts } from "./verdicts.js";
import { draftsIn, retype, rule, typedIn, unfinished, workIn } from "./work.js";

const PAUSE = 200; // milliseconds without typing, after which it is sent
const BENEFIT = 900; // more of them, before the line being typed is called wrong
const $ = (id) => document.getElementById(id);
const tabs = [...document.querySelectorAll("[role=tab]")];

const state = {
  kind: $("kind").value,
  view: document.body.dataset.view,
  steps: null, // how many are shown, or null for the whole solution
  // By form or by kind, so that a look at another kind loses nothing.
  fields: {},
  work: {},
  practice: {}, // the seed of the random problem, and what is typed on each sheet that it gives
};
let reveal = [];
let sheetShown; // the problem whose blanks are on the page
let typing = false; // rather than pasting
let timer;

const chosenForm = () => $(`${state.view === "practise" ? "random" : "own"}-${state.kind}`);

function problem() {
  const [kind, fields] = [state.kind, fieldsOf(chosenForm())];
  if (state.view !== "practise") return { kind, fields, files: filesOf(chosenForm()) };
  state.practice[kind] ??= { seed: 1 + Math.floor(Math.random() * 999_999), typed: {} };
  return { kind, fields, seed: state.practice[kind].seed };
}

function complain(message = "", fields = []) {
  if ($("error").textContent !== message) $("error").textContent = message;
  blame(chosenForm(), fields);
}

function send(channel, job, request) {
  const lost = Object.values(request.files ?? {}).find(([, data]) => data === null);
  return lost ? { error: say("forgotten", { name: lost[0] }) } : ask(channel, job, request);
}

// The reply, unless it is an error or came too late. After an error the last result is dimmed.
async function answer(job, request) {
  const reply = await send("view", job, request);
  if (!reply) return null;
  complain(reply.error, reply.fields);
  document.body.classList.toggle("stale", Boolean(reply.error));
  return reply.error ? null : reply;
}

function judge(view, reply) {
  const held = typing && unfinished(reply.marks);
  typing = false;
  if (!held) return showVerdicts(view, reply);
  const marks = reply.marks.filter((mark) => mark !== held);
  showVerdicts(view, { ...reply, marks, summary: "" });
  timer = setTimeout(showVerdicts, BENEFIT, view, reply);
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
    judge($("check"), reply);
  },

  async practise(request) {
    const [view, name] = [$("practise"), JSON.stringify(request)];
    if (sheetShown !== name) {
      sheetShown = null;
      keepInSight(null);
      for (const id of ["sheet", "key"]) $(id).replaceChildren();
      showVerdicts(view);
      $("give-up").ariaExpanded = false;
      const reply = await answer("practise", request);
      if (!reply) return;
      $("sheet").innerHTML = reply.sheet;
      retype(view, state.practice[request.kind].typed[name]);
      sheetShown = name;
      keepInSight($("sheet").querySelector(".problem"));
    }
    const [work, drafts] = [workIn(view), draftsIn(view)];
    const reply = await answer("check", { ...request, work, drafts, reveal });
    if (reply) judge(view, work.trim() ? reply : { ...reply, summary: "" });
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
  for (const form of document.forms) form.hidden = form !== chosenForm();
  for (const tab of tabs) {
    tab.ariaSelected = tab.value === state.view;
    tab.tabIndex = tab.value === state.view ? 0 : -1;
  }
  document.title = `${$("kind").selectedOptions[0].text} · derive`;
}

function refresh() {
  abandon("view");
  clearTimeout(timer);
  arrange();
  const request = problem();
  const { kind, fields, files = {}, seed } = request;
  const view = state.view === "solution" ? {} : { view: state.view };
  setAddress({ kind, ...view, ...(seed && { seed }) }, Object.keys(files).length ? {} : fields);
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
  const form = chosenForm();
  state.fields[form.id] = fieldsOf(form);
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
  showVerdicts($("check"));
  turnTo({ kind: $("kind").value, steps: state.steps && 0 });
});
for (const form of document.forms) {
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", (event) => {
    grow(event.target);
    problemChanged();
  });
}
watchFiles(chosenForm, complain, (form) => {
  rememberFiles(form, filesOf(form));
  problemChanged();
});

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
  watchVerdicts(view);
  view.addEventListener("input", (event) => {
    typing = event.inputType !== "insertFromPaste";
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
    $("draw").focus({ preventScroll: true });
    scrollTo(0, 0);
  });
}
$("give-up").addEventListener("click", async () => {
  const [hide, name] = [$("key").hasChildNodes(), sheetShown];
  const reply = hide ? { solution: "" } : await send("key", "solve", problem());
  if (!reply || name !== sheetShown) return;
  if (reply.error) return complain(reply.error);
  $("key").innerHTML = reply.solution;
  $("give-up").ariaExpanded = !hide;
});

for (const button of document.querySelectorAll(".downloads button")) {
  button.addEventListener("click", async () => {
    const work = state.view === "check" ? workIn($("check")) : "";
    const request = { ...problem(), work, view: state.view, format: button.value };
    const reply = await send(`download ${button.value}`, "download", request);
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

const { address, ...saved } = recall();
const query = new URLSearchParams(location.search);
const reloaded = address === location.search && $(`own-${saved.kind}`);
Object.assign(state, saved, reloaded ? {} : { kind: state.kind, view: state.view, steps: null });
const seed = Number(query.get("seed"));
if (Number.isSafeInteger(seed) && seed > 0 && seed !== state.practice[state.kind]?.seed) {
  state.practice[state.kind] = { seed, typed: {} };
}
if (!reloaded && [...query.keys()].some((key) => key !== "kind" && key !== "view")) {
  state.fields[chosenForm().id] = fieldsOf(chosenForm());
  rememberFiles(chosenForm(), {});
}
for (const form of document.forms) {
  fill(form, state.fields[form.id] ?? fieldsOf(form), recallFiles(form));
}
retype($("check"), state.work[state.kind]);
if (state.view === "solution" && address === undefined) arrange(); // the server has solved it
else await refresh();

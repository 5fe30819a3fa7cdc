// Requests. Each has a channel, on which a newer request takes the place of the one under way.

export const words = JSON.parse(document.body.dataset.words);

export function say(name, values) {
  return words[name].replace(/\{(\w+)\}/g, (_, key) => values[key]);
}

const underWay = new Map();
let patience;

function showBusy() {
  const busy = document.getElementById("busy");
  document.querySelector("main").ariaBusy = underWay.size > 0;
  clearTimeout(patience);
  if (underWay.size) patience = setTimeout(() => (busy.textContent = words.busy), 400);
  else busy.textContent = "";
}

export function abandon(channel) {
  underWay.get(channel)?.abort();
}

// The reply, or null if it is no longer wanted.
export async function ask(channel, job, request) {
  abandon(channel);
  const control = new AbortController();
  underWay.set(channel, control);
  showBusy();
  let reply;
  try {
    const body = new Blob([JSON.stringify(request)], { type: "application/json" });
    const limit = Number(document.body.dataset.upload);
    if (body.size > Number(document.body.dataset.request)) {
      reply = { error: say("too_large", { name: words.problem, limit: limit / 1e6 }) };
    } else {
      const response = await fetch(`/${job}`, { method: "POST", body, signal: control.signal });
      reply = await response.json();
    }
  } catch {
    reply = { error: words.offline };
  }
  if (underWay.get(channel) === control) underWay.delete(channel);
  showBusy();
  return control.signal.aborted ? null : reply;
}

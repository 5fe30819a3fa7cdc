// A solution, one step at a time.

const worked = document.getElementById("worked");
const starts = ".step, .answer";

// Hide all but the first `count` steps, and return the last that is shown.
export function showSteps(count) {
  let seen = 0;
  let last;
  for (const block of worked.firstElementChild?.children ?? []) {
    if (block.matches(starts) && ++seen <= count) last = block;
    block.hidden = seen > count;
  }
  document.getElementById("onward").hidden = seen <= count;
  return last;
}

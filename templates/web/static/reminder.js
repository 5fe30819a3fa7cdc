// A copy of the problem stands beside the blanks once the problem has scrolled away.

const reminder = document.getElementById("reminder");
const watcher = new IntersectionObserver(
  (changes) => (reminder.hidden = changes.at(-1).boundingClientRect.top > 0),
  { threshold: [0, 0.5, 1] },
);

export function keepInSight(problem) {
  watcher.disconnect();
  reminder.hidden = true;
  if (!problem) return;
  reminder.replaceChildren(problem.cloneNode(true));
  watcher.observe(problem);
}

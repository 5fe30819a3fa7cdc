// What outlasts a reload: everything in this tab's storage, and a small problem in the address.

const LONGEST_ADDRESS = 2000;
const LARGEST_FILE = 1_400_000; // characters of base 64, which hold 1 MB

// Storage may be full, or turned off.
function load(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}

function store(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export const recall = () => load("state") ?? {};
export const remember = (state) => store("state", { ...state, address: location.search });

// A form's files, each a name and its bytes. One that is too large leaves its name, to be asked for
// again: all that was typed must still have room.
export const recallFiles = (form) => load(form.id) ?? {};

export function rememberFiles(form, files) {
  const names = Object.entries(files).map(([field, [name]]) => [field, [name, null]]);
  const fits = Object.values(files).every(([, data]) => data.length <= LARGEST_FILE);
  if (!(fits && store(form.id, files))) store(form.id, Object.fromEntries(names));
}

export function setAddress(always, fields) {
  const whole = `?${new URLSearchParams({ ...always, ...fields })}`;
  const address = whole.length <= LONGEST_ADDRESS ? whole : `?${new URLSearchParams(always)}`;
  if (address !== location.search) history.replaceState(null, "", address);
}

// What outlasts a reload: everything in this tab's storage, and a small problem in the address.

const LONGEST_ADDRESS = 2000;

export function recall() {
  try {
    return JSON.parse(sessionStorage.getItem("derive")) ?? {};
  } catch {
    return {};
  }
}

function store(state) {
  try {
    sessionStorage.setItem("derive", JSON.stringify(state));
    return true;
  } catch {
    return false;
  }
}

// If there is no room for the files, their names are kept, to ask for them again.
export function remember(state) {
  const whole = { ...state, address: location.search };
  const names = Object.values(state.files).flatMap(Object.values).map(([name]) => name);
  return store(whole) || store({ ...whole, files: {}, forgotten: names });
}

export function setAddress(always, fields) {
  const whole = `?${new URLSearchParams({ ...always, ...fields })}`;
  const address = whole.length <= LONGEST_ADDRESS ? whole : `?${new URLSearchParams(always)}`;
  if (address !== location.search) history.replaceState(null, "", address);
}

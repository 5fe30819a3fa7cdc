// The form of each kind: its text, its files, and what is wrong with them.

import { say } from "./server.js";

const opened = new Map(); // for a field's textarea, a file's name and its bytes in base 64

const controls = (form) => [...form.querySelectorAll("[name]")];

export function fieldsOf(form) {
  const value = (control) => (control.type !== "checkbox" ? control.value : control.checked && "on");
  const chosen = controls(form).filter(value);
  return Object.fromEntries(chosen.map((control) => [control.name, value(control)]));
}

export function filesOf(form) {
  const chosen = controls(form).filter((control) => opened.has(control));
  return Object.fromEntries(chosen.map((control) => [control.name, opened.get(control)]));
}

export function fill(form, fields, files = {}) {
  for (const control of controls(form)) {
    if (control.type === "checkbox") control.checked = control.name in fields;
    else control.value = fields[control.name] ?? "";
    if (control.name in files) attach(control, files[control.name]);
    if (control.name in fields) unfold(control);
    grow(control);
  }
}

export function blame(form, names = []) {
  for (const control of controls(form)) {
    control.ariaInvalid = names.includes(control.name);
    if (names.includes(control.name)) unfold(control);
  }
}

function unfold(control) {
  control.closest("details")?.setAttribute("open", "");
}

export function grow(control) {
  if (control.type !== "textarea") return;
  const least = control.closest(".input") ? 3 : 1;
  control.rows = Math.max(least, control.value.split("\n", 12).length);
}

// A file stands in for the field's text, which is kept for when the file is removed.
function attach(control, file) {
  const field = control.closest(".field");
  if (file) opened.set(control, file);
  else opened.delete(control);
  control.hidden = Boolean(file);
  field.querySelector(".attached").hidden = !file;
  field.querySelector(".attached span").textContent = file?.[0] ?? "";
}

function encoded(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.slice(reader.result.lastIndexOf(",") + 1));
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

export function watchFiles(chosenForm, complain, changed) {
  async function open(field, file) {
    const limit = Number(document.body.dataset.upload);
    if (file.size > limit) return complain(say("too_large", { name: file.name, limit: limit / 1e6 }));
    try {
      attach(field.querySelector("textarea"), [file.name, file.size ? await encoded(file) : ""]);
    } catch {
      return complain(say("unreadable", { name: file.name }));
    }
    changed(field.closest("form"));
  }

  for (const picker of document.querySelectorAll("[type=file]")) {
    const field = picker.closest(".field");
    picker.addEventListener("input", (event) => event.stopPropagation());
    picker.addEventListener("change", async () => {
      if (picker.files.length) await open(field, picker.files[0]);
      picker.value = ""; // so that the same file, once mended, can be opened again
    });
    field.querySelector(".attached button").addEventListener("click", () => {
      attach(field.querySelector("textarea"), null);
      field.querySelector("textarea").focus();
      changed(field.closest("form"));
    });
  }

  // A file dropped anywhere is taken, or the browser would leave the page to show it.
  const hasFile = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => hasFile(event) && event.preventDefault());
  addEventListener("drop", async (event) => {
    if (!hasFile(event)) return;
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    const takers = ".field:has([type=file])";
    const field = event.target.closest?.(takers) ?? chosenForm().querySelector(takers);
    if (event.target.matches?.(".editor textarea") && file.size < 1e6) {
      const area = event.target;
      area.setRangeText(await file.text(), area.selectionStart, area.selectionEnd, "end");
      area.dispatchEvent(new Event("input", { bubbles: true }));
    } else if (field) {
      open(field, file);
    }
  });
}

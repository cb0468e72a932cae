// Forms are sent with fetch, so that an error is shown in place and nothing typed is lost.
//
//   data-native     leave the form to the browser
//   data-stay       refresh this page, instead of going where the server says
//   data-clears     empty the fields once they are saved
//   data-confirm    ask this first
//   data-gathers    also send the fields of these forms in the same section
//   data-on-change  send as soon as a field changes

import { refresh } from "./refresh.js";

const token = document.querySelector('meta[name="csrf-token"]').content;

document.addEventListener("change", ({ target }) => {
  if (target.form?.hasAttribute("data-on-change")) target.form.requestSubmit();
  if (target.dataset.maxBytes) {
    const limit = Number(target.dataset.maxBytes);
    const tooLarge = target.files[0]?.size > limit;
    target.setCustomValidity(tooLarge ? `The file is larger than the limit of ${limit >> 20} MB.` : "");
  }
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.method !== "post" || form.hasAttribute("data-native")) return;
  event.preventDefault();
  if (form.ariaBusy === "true" || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;

  const body = new FormData(form, event.submitter);
  const gathered = form.dataset.gathers ? form.closest("section").querySelectorAll(form.dataset.gathers) : [];
  for (const other of gathered) for (const field of new FormData(other)) body.append(...field);

  form.ariaBusy = "true";
  form.querySelector(".form-error")?.remove();
  // A field named "action" hides the form's own property.
  const outcome = await send(form.getAttribute("action") ?? "", body);
  if (outcome.error) {
    showError(form, outcome.error);
  } else if (form.hasAttribute("data-stay")) {
    for (const sent of [form, ...gathered]) settle(sent);
    await refresh();
    document.dispatchEvent(new CustomEvent("saved", { detail: outcome.location }));
  } else {
    // The form stays busy while the next page loads, which is when a second click would come.
    addEventListener("pageshow", () => (form.ariaBusy = null), { once: true });
    location.assign(outcome.location);
    return;
  }
  form.ariaBusy = null;
});

async function send(url, body) {
  const headers = { Accept: "application/json", "X-CSRFToken": token };
  const response = await fetch(url, { method: "POST", body, headers }).catch(() => null);
  if (!response) return { error: "The studio cannot be reached. What you typed is still here: try again." };
  const failure = { error: `The studio answered with error ${response.status}. What you typed is still here.` };
  return response.json().catch(() => failure);
}

function showError(form, text) {
  const error = Object.assign(document.createElement("p"), { className: "form-error banner bad", role: "alert" });
  error.textContent = text;
  form.append(error);
}

/** What was typed is saved now, so a refresh may replace it. */
function settle(form) {
  if (form.hasAttribute("data-clears")) form.reset();
  for (const field of form.querySelectorAll("textarea")) field.value = field.defaultValue;
  for (const field of form.querySelectorAll("input:read-write")) field.defaultValue = field.value;
  if (form.contains(document.activeElement)) document.activeElement.blur();
  form.closest("dialog")?.close();
}

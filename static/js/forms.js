// Forms are sent with fetch, so that an error is shown in place and nothing typed is lost.
//
//   data-native     leave the form to the browser
//   data-stay       refresh this page, instead of going where the server says
//   data-clears     empty the fields once they are saved
//   data-confirm    ask this first
//   data-gathers    also send the fields of these forms in the same section
//   data-downloads  with data-stay: where the server says is a file to fetch
//   data-on-change  send as soon as a field changes

import { patch, refresh } from "./refresh.js";
import { say } from "./words.js";

/** Each is awaited before a form is sent, and gives a reason not to send it, or nothing. */
export const guards = [];

// Signing in again in another tab changes the cookie, and the page's own token would be refused.
const token = () => document.cookie.match(/(?:^|; )stet_csrf=(\w+)/)?.[1] ?? document.querySelector('meta[name="csrf-token"]').content;

document.addEventListener("change", ({ target }) => {
  if (target.form?.hasAttribute("data-on-change")) target.form.requestSubmit();
  if (target.dataset.maxBytes) {
    const limit = Number(target.dataset.maxBytes);
    const tooLarge = target.files[0]?.size > limit;
    target.setCustomValidity(tooLarge ? say("too-large", { limit: limit >> 20 }) : "");
  }
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.method !== "post" || form.hasAttribute("data-native")) return;
  event.preventDefault();
  const { submitter } = event;
  if (form.ariaBusy === "true" || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;

  const body = new FormData(form, submitter);
  const gathered = form.dataset.gathers ? form.closest("section").querySelectorAll(form.dataset.gathers) : [];
  for (const other of gathered) for (const field of new FormData(other)) body.append(...field);

  form.ariaBusy = "true";
  for (const old of document.querySelectorAll("form.bare > .form-error")) old.remove();
  form.querySelector(".form-error")?.remove();
  // A field named "action" hides the form's own property.
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const error = (await Promise.all(guards.map((guard) => guard()))).find(Boolean);
  const outcome = error ? { error } : await sendOnce(url, body);
  if (outcome.error) {
    showError(form, outcome.error);
    form.dispatchEvent(new Event("refused"));
  } else if (form.hasAttribute("data-stay")) {
    for (const sent of [form, ...gathered]) settle(sent);
    if (!(outcome.regions && patch(outcome.regions))) await refresh();
    if (form.hasAttribute("data-downloads")) location.assign(outcome.location);
    document.dispatchEvent(Object.assign(new CustomEvent("saved", { detail: outcome.location }), { submitter }));
  } else {
    // The form stays busy while the next page loads, which is when a second click would come.
    addEventListener("pageshow", () => (form.ariaBusy = null), { once: true });
    location.assign(outcome.location);
    return;
  }
  form.ariaBusy = null;
});

/** By what a form held, the key that it was sent with, until the studio says that it has it. */
const unconfirmed = new Map();

/** An answer can be lost after the form has acted. With the same key, it will not act again. */
async function sendOnce(url, body) {
  const fields = [...body].filter(([name]) => name !== "csrfmiddlewaretoken");
  const held = JSON.stringify([url, fields], (_, value) => (value instanceof File ? [value.name, value.size] : value));
  if (!unconfirmed.has(held)) unconfirmed.set(held, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  const outcome = await send(url, body, { "Idempotency-Key": unconfirmed.get(held) });
  if (!outcome.error) unconfirmed.delete(held);
  return outcome;
}

/** The server's JSON with its `status`, which is 0 if there was no answer. */
export async function send(url, body, more = {}) {
  const headers = { Accept: "application/json", "X-CSRFToken": token(), ...more };
  const response = await fetch(url, { method: "POST", body, headers }).catch(() => null);
  if (!response) return { error: say("unreachable"), status: 0 };
  const { status } = response;
  return { ...(await response.json().catch(() => ({ error: say("failed", { status }) }))), status };
}

export function showError(form, text) {
  form.querySelector(".form-error")?.remove();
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
  form.dispatchEvent(new Event("settled", { bubbles: true }));
}

// Fetch this page again and swap in the regions that differ, without moving the reading
// position or touching a place where someone is typing or selecting.

const RETRY_MS = 1000;
const regionsOf = (root) => [...root.querySelectorAll("main [data-region]")];
const names = (regions) => regions.map((region) => region.dataset.region).join();
// The CSRF token is masked differently in every response.
const markupOf = (region) => region.outerHTML.replace(/(name="csrfmiddlewaretoken") value="\w+"/g, "$1");
const remember = (regions) => new Map(regions.map((r) => [r.dataset.region, markupOf(r)]));

let served = remember(regionsOf(document));
let latest = Promise.resolve();
let queued = false;

/** Resolves once the page shows the server's state as of this call. Bursts share one fetch. */
export function refresh() {
  if (!queued) {
    queued = true;
    latest = latest.then(async () => {
      queued = false;
      // If the server is away, the page stays as it is until the next hint or poll.
      const response = await fetch(location.pathname + location.search).catch(() => null);
      const html = response?.ok && !response.redirected && (await response.text().catch(() => ""));
      if (html) apply(new DOMParser().parseFromString(html, "text/html"));
    });
  }
  return latest;
}

function apply(fresh) {
  const [current, incoming] = [regionsOf(document), regionsOf(fresh)];
  const markup = remember(incoming);
  const pairs = names(current) === names(incoming)
    ? current.map((region, index) => [region, incoming[index]])
      .filter(([{ dataset }]) => served.get(dataset.region) !== markup.get(dataset.region))
    : [[document.querySelector("main"), fresh.querySelector("main")]];

  const busy = pairs.filter(([old]) => inUse(old)).map(([old]) => old);
  keepingPlace(() => {
    for (const [old, replacement] of pairs) if (!busy.includes(old)) swap(old, replacement);
  });
  for (const { dataset } of busy) markup.delete(dataset.region);
  served = markup;
  if (busy.length) whenFree(busy);
  document.dispatchEvent(new Event("refreshed"));
}

let waiting;
function whenFree(regions) {
  clearTimeout(waiting);
  waiting = setTimeout(() => (regions.every(inUse) ? whenFree(regions) : refresh()), RETRY_MS);
}

function inUse(region) {
  const selection = getSelection();
  if (!selection.isCollapsed && selection.containsNode(region, true)) return true;
  const focused = document.activeElement;
  return region.contains(focused) && focused.matches("textarea:read-write, input:read-write");
}

function swap(old, replacement) {
  const focused = old.contains(document.activeElement) && document.activeElement.closest("[id]")?.id;
  const errors = [...old.querySelectorAll("form[id] > .form-error")].map((e) => [e.parentNode.id, e]);
  old.replaceWith(replacement);
  for (const before of [old, ...old.querySelectorAll("[id]")]) {
    const after = before.matches("input, textarea, select, details") && document.getElementById(before.id);
    if (!after) continue;
    if (before.matches("details")) after.open = before.open;
    else if (before.type === "checkbox") after.checked = before.checked;
    else if (before.matches("select")) after.value = before.selectedOptions[0].defaultSelected ? after.value : before.value;
    else if (before.value !== before.defaultValue) after.value = before.value;
  }
  for (const [id, error] of errors) document.getElementById(id)?.append(error);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

function keepingPlace(change) {
  const top = (element) => element?.getBoundingClientRect().top;
  const rows = scrollY > 0 ? [...document.querySelectorAll(".row[id], .lock[id]")] : [];
  const landmark = rows.find((row) => top(row) > innerHeight / 4);
  const before = top(landmark);
  change();
  const after = top(landmark && document.getElementById(landmark.id));
  if (after !== undefined) scrollBy(0, after - before);
}

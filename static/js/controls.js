// Buttons that act on the page itself, each declared by a data attribute.

const ACTIONS = {
  opens: (id) => document.getElementById(id).showModal(),
  closes: (_, button) => button.closest("dialog").close(),
  next: (selector) => step(selector, 1),
  previous: (selector) => step(selector, -1),
  copies: copy,
  fills: (id, button) => Object.assign(document.getElementById(id), { value: button.value }).focus(),
};

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  for (const [name, act] of Object.entries(ACTIONS)) {
    if (button && name in button.dataset) act(button.dataset[name], button);
  }
});

async function copy(id, button) {
  const field = document.getElementById(id);
  field.select();
  // There is no clipboard API on plain HTTP away from localhost.
  const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  button.textContent = copied ? "Copied" : "Selected: press Ctrl+C";
}

/** Move to the next or previous match: from the active one if it is in view, else from the view. */
function step(selector, direction) {
  const all = [...document.querySelectorAll(selector)].filter((item) => item.checkVisibility());
  if (direction < 0) all.reverse();
  const top = (item) => item.getBoundingClientRect().top;
  const inView = (item) => top(item) >= 0 && top(item) < innerHeight;
  const active = all.findLastIndex((item) => item.classList.contains("active") && inView(item));
  const ahead = all.find((item) => (direction > 0 ? top(item) >= 0 : top(item) < innerHeight));
  const found = (active >= 0 ? all[active + 1] : ahead) ?? all[0];
  if (!found) return;
  for (const item of all) item.classList.toggle("active", item === found);
  found.scrollIntoView({ block: "center" });
  if (!found.hasAttribute("tabindex")) found.tabIndex = -1;
  (found.querySelector("input:read-write") ?? found).focus({ preventScroll: true });
}

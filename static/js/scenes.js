// The scene list is made from the page, so that it always agrees with the margin.

import { inView } from "./controls.js";
import { keepingPlace } from "./refresh.js";
import { fill } from "./words.js";

const panel = document.getElementById("scenes");
const list = panel.querySelector("ol");
const blank = panel.querySelector("template").content.firstElementChild;

function entry(scene) {
  const item = document.importNode(blank, true);
  const row = scene.querySelector(".row.heading[id]") ?? scene.querySelector(".row[id]");
  const { name, status } = scene.dataset;
  item.querySelector("a").href = `#${row.id}`;
  item.querySelector(".name").textContent = name;
  item.querySelector(".title").textContent = (row.querySelector(".translation .text") ?? row.querySelector(".text")).textContent;
  const count = scene.querySelectorAll("article.note.open:not(.finding, .conflict, .correction)").length;
  const notes = Object.assign(item.querySelector(".notes"), { textContent: count });
  notes.title = fill(notes.dataset.count, { count });
  const has = { notes: count, blocked: scene.querySelector("article.gate-block.open"), gaps: scene.querySelector(".gap"), [status]: true };
  for (const chip of item.querySelectorAll(".chip")) if (![...chip.classList].some((kind) => has[kind])) chip.remove();
  return item;
}

function draw() {
  if (panel.hidden) return;
  const scenes = [...document.querySelectorAll(".scene[data-name]")];
  scenes.forEach((scene, index) => {
    const [fresh, old] = [entry(scene), list.children[index]];
    if (!old) list.append(fresh);
    else if (!old.isEqualNode(fresh)) old.replaceWith(fresh);
  });
  while (list.children.length > scenes.length) list.lastChild.remove();
  const summary = panel.querySelector("strong");
  const done = scenes.filter(({ dataset }) => dataset.status === "done").length;
  summary.textContent = fill(summary.dataset.count, { done, all: scenes.length });
}

const sceneInView = () => (inView(".row.active, article.active")[0] ?? inView(".scene[data-name] > .row")[0])?.closest(".scene");

function fit() {
  if (panel.hidden) return;
  const { bottom } = document.querySelector(".bar").getBoundingClientRect();
  panel.style.setProperty("--below-bar", `${Math.max(bottom, 0)}px`);
}

for (const moved of ["scroll", "resize", "toggled", "refreshed"]) addEventListener(moved, fit, true);

panel.addEventListener("toggled", () => {
  const at = [...document.querySelectorAll(".scene[data-name]")].indexOf(sceneInView());
  keepingPlace(() => document.body.classList.toggle("beside-scenes", !panel.hidden));
  draw();
  if (!panel.hidden) list.children[Math.max(at, 0)]?.querySelector("a").focus();
});
document.addEventListener("refreshed", draw);
document.getElementById("tick-scene")?.addEventListener("click", () => sceneInView()?.querySelector("button.tick")?.click());

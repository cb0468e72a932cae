// A highlight opens its notes, and a note shows its highlight.

import { setSwitch, step } from "./controls.js";
import { clearFilters } from "./filters.js";

let active = [];
let lifted = [];

const cardOf = (id) => document.getElementById(`note-${id}`);
const marksOf = (id) => [...(cardOf(id)?.closest(".part").querySelectorAll(`mark[data-notes~="${id}"]`) ?? [])];

function activate(ids) {
  active = ids;
  const wanted = ids.flatMap((id) => [cardOf(id), ...marksOf(id)]).filter(Boolean);
  for (const element of document.querySelectorAll(".sheet .active")) {
    if (!wanted.includes(element)) element.classList.remove("active");
  }
  for (const element of wanted) element.classList.add("active");
  const cards = ids.map(cardOf).filter(Boolean);
  cards.forEach(addForm);
  lift(cards);
}

/** Where notes are thick they queue up far below their lines, so the open ones come up to theirs. */
function lift(cards) {
  for (const card of lifted) card.style.translate = "";
  // A conflict's or correction's buttons show before it is opened, and must not move under a click.
  lifted = cards.filter((card) => !card.matches(".conflict, .correction") && card.checkVisibility() && getComputedStyle(card).float !== "none");
  const line = lifted.length && (marksOf(lifted[0].dataset.note)[0] ?? document.getElementById(`b${lifted[0].dataset.key}`));
  if (!line?.checkVisibility?.()) return;
  const drift = lifted[0].getBoundingClientRect().top - line.getBoundingClientRect().top;
  if (drift > innerHeight / 3) for (const card of lifted) card.style.translate = `0 ${-drift}px`;
}

/** A thousand forms would make the page slow, so a card gets its own when it is opened. */
function addForm(card) {
  const [, kind, id] = card.dataset.note.match(/^([a-z]?)(.*)$/);
  const template = document.getElementById({ "": "answer-note", f: "answer-finding" }[kind]);
  if (!template || card.querySelector("form") || (kind && card.matches(".closed"))) return;
  const form = document.importNode(template.content.firstElementChild, true);
  const { version } = document.getElementById("heading").dataset;
  const address = form.getAttribute("action").replace(/^\/versions\/\d+/, `/versions/${version}`);
  form.setAttribute("action", address.replace(/0\/$/, `${id}/`));
  form.id = `answer-${card.dataset.note}`;
  form.querySelector("textarea").id = `reply-${card.dataset.note}`;
  for (const link of form.querySelectorAll("a")) link.pathname = link.pathname.replace("/0/", `/${id}/`);
  for (const button of form.querySelectorAll("[data-ask]")) Object.assign(button.dataset, { note: id, version });
  form.querySelector("textarea").value = sessionStorage.getItem(form.id) ?? "";
  card.classList.toggle("own", card.dataset.by === document.querySelector(".reader")?.dataset.person);
  card.append(form);
}

document.addEventListener("input", ({ target }) => target.closest("article.note > form") && sessionStorage.setItem(target.form.id, target.value));
document.addEventListener("settled", ({ target }) => sessionStorage.removeItem(target.id));

document.addEventListener("swapped", ({ detail }) => {
  for (const form of detail.old.querySelectorAll("article.note > form")) {
    const was = form.parentElement;
    const card = document.getElementById(was.id);
    if (card) addForm(card);
    // Somebody closed the note and made a version. A reply brings it back.
    else if (form.querySelector("textarea").value) (document.getElementById(`b${was.dataset.key}`) ?? detail.replacement.lastChild).before(was);
  }
});

document.addEventListener("click", ({ target }) => {
  const mark = target.closest("mark");
  if (mark && getSelection().isCollapsed) {
    activate(mark.dataset.notes.split(" "));
    cardOf(active[0]).scrollIntoView({ block: "nearest" });
  } else if (target.closest(".row") && !target.closest(".panel")) {
    activate([]);
  }
});

document.addEventListener("focusin", ({ target }) => {
  const id = target.closest("article[data-note]")?.dataset.note;
  if (!id || active.includes(id)) return;
  activate([id]);
  const mark = marksOf(id)[0];
  if (mark?.closest(".source")) setSwitch("show-source", true);
  // A card that was clicked may have been lifted out of view.
  cardOf(id).scrollIntoView({ block: "nearest" });
});

document.addEventListener("refreshed", () => activate(active));

document.addEventListener("saved", ({ detail, submitter }) => {
  const [id] = noteIn(detail);
  if (id && submitter && "thenNext" in submitter.dataset) return moveOnFrom(cardOf(id));
  activate(noteIn(detail));
  if (id) cardOf(id)?.scrollIntoView({ block: "nearest" });
  if (submitter?.matches('[value="undo"], [value="redo"]')) showLine(new URL(detail, location).hash);
});

/** The card that was resolved is hidden now, and so has no place on the screen to step from. */
function moveOnFrom(card) {
  const cards = [...document.querySelectorAll("article.note")];
  const next = cards.slice(cards.indexOf(card) + 1).find((each) => each.checkVisibility());
  if (!next) return step("article.note", 1);
  next.focus({ preventScroll: true });
  next.scrollIntoView({ block: "center" });
}

const noteIn = (url) => url.match(/#note-(\w+)$/)?.slice(1) ?? [];

function showLine(hash) {
  const row = /^#b\d+$/.test(hash) && document.querySelector(hash);
  if (!row) return;
  if (!row.checkVisibility()) clearFilters();
  activate([]);
  row.classList.add("active");
  row.scrollIntoView({ block: "center" });
}

function openLinked() {
  showLine(location.hash);
  const [id] = noteIn(location.hash);
  const card = cardOf(id);
  // A note that was closed on an earlier version is not on this one.
  if (/^\d+$/.test(id) && !card) location.replace(document.getElementById("answer-note").content.querySelector("a").getAttribute("href").replace("/0/", `/${id}/`));
  if (!card) return;
  if (card.classList.contains("closed")) setSwitch("show-closed", true);
  if (!card.checkVisibility()) clearFilters();
  activate([id]);
  card.scrollIntoView({ block: "center" });
}

addEventListener("hashchange", openLinked);
openLinked();

// A highlight opens its notes, and a note shows its highlight.

let active = [];

const cardOf = (id) => document.getElementById(`note-${id}`);
const marksOf = (id) => [...document.querySelectorAll(`mark[data-notes~="${id}"]`)];

function activate(ids) {
  active = ids;
  for (const element of document.querySelectorAll(".active")) element.classList.remove("active");
  for (const id of ids) for (const element of [cardOf(id), ...marksOf(id)]) element?.classList.add("active");
}

document.addEventListener("click", ({ target }) => {
  const mark = target.closest("mark");
  if (mark && getSelection().isCollapsed) {
    activate(mark.dataset.notes.split(" "));
    cardOf(active[0]).scrollIntoView({ block: "nearest" });
  } else if (target.closest(".row")) {
    activate([]);
  }
});

document.addEventListener("focusin", ({ target }) => {
  const id = target.closest("[data-note]")?.dataset.note;
  if (!id || active.includes(id)) return;
  activate([id]);
  const mark = marksOf(id)[0];
  if (mark?.closest(".source")) document.getElementById("show-source").checked = true;
  mark?.scrollIntoView({ block: "nearest" });
});

document.addEventListener("refreshed", () => activate(active));
document.addEventListener("saved", ({ detail }) => activate(noteIn(detail)));

const noteIn = (url) => url.match(/#note-(f?\d+)$/)?.slice(1) ?? [];

function openLinked() {
  const card = cardOf(noteIn(location.hash)[0]);
  if (!card) return;
  if (card.classList.contains("closed")) document.getElementById("show-closed").checked = true;
  activate([card.dataset.note]);
  card.scrollIntoView({ block: "center" });
}

addEventListener("hashchange", openLinked);
openLinked();

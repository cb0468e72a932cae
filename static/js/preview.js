// The dialog that corrects one block of the preview.

const dialog = document.getElementById("correction");
const form = dialog.querySelector("form");
const text = document.getElementById("correction-text");

document.addEventListener("click", ({ target }) => {
  const label = target.closest("[data-block]");
  if (!label) return;
  form.elements.block.value = label.dataset.block;
  form.elements.kind.value = label.dataset.kind;
  form.elements.seen.value = document.getElementById("summary").dataset.seen;
  text.value = label.parentElement.querySelector(".text").textContent;
  form.querySelector(".form-error")?.remove();
  dialog.showModal();
});

// A read-only field would show no cursor.
text.addEventListener("beforeinput", (event) => event.preventDefault());

form.addEventListener("formdata", ({ formData }) => {
  formData.set("offset", [...text.value.slice(0, text.selectionStart)].length);
});

// The word-list form. The server reads the list; this only spares the user some waiting.
import { toast } from "./status.js";

const form = document.getElementById("list-form");
const { text, file } = form.elements;
const preview = document.getElementById("preview");
const mostBytes = Number(form.dataset.mostBytes);

// A file is read in place of the text, until the text is edited again.
text.addEventListener("input", () => (file.value = ""));

form.addEventListener("htmx:beforeRequest", (event) => {
  if ((file.files[0] ?? new Blob([text.value])).size <= mostBytes) return;
  event.preventDefault();
  const reason = `The list is larger than ${mostBytes / 2 ** 20} MB, which is the limit.`;
  preview.replaceChildren(Object.assign(document.createElement("p"), { className: "notice error", textContent: reason }));
  toast(reason);
});

// On a phone the preview is below the fold. While the user types, it must stay there.
form.addEventListener("htmx:afterSettle", () => {
  if (document.activeElement !== text) preview.scrollIntoView({ block: "nearest" });
});

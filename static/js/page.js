// What every page shares: announcements, failed requests and dialogs.
import { announce, toast } from "./status.js";

// A fragment speaks by carrying data-announce or data-toast.
document.addEventListener("htmx:afterSwap", () => {
  for (const [attribute, say] of [["data-announce", announce], ["data-toast", toast]]) {
    for (const element of document.querySelectorAll(`[${attribute}]`)) {
      say(element.getAttribute(attribute) || element.textContent.trim());
      element.removeAttribute(attribute);
    }
  }
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { xhr } = detail;
  const plain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  if (xhr.status < 400 || (detail.shouldSwap && !plain)) return;
  detail.shouldSwap = false;
  toast(plain ? xhr.responseText : "The server could not do that. Please try again.");
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => {
    toast("The server is not answering. Nothing is lost: try again in a moment.");
  });
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const opener = target.closest("[data-opens]");
  if (opener) {
    event.preventDefault();
    document.getElementById(opener.dataset.opens).showModal();
  } else if (target.closest("[data-closes]") || target.matches("dialog:modal")) {
    target.closest("dialog").close();
  }
});

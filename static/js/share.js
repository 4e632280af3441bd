// Copies or sends the text in a [data-copyable] box. Plain http has no clipboard, so it selects.
document.documentElement.classList.toggle("can-send", "share" in navigator);

async function copy(button, field) {
  const label = button.querySelector("span");
  try {
    await navigator.clipboard.writeText(field.value);
    label.textContent = "Copied";
    setTimeout(() => (label.textContent = "Copy"), 2000);
  } catch {
    field.closest("[data-copyable]").querySelector(".by-hand").hidden = false;
    field.focus();
    field.select();
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy], [data-send]");
  const field = button?.closest("[data-copyable]").querySelector("textarea");
  if (!field) return;
  if ("copy" in button.dataset) copy(button, field);
  else navigator.share({ text: field.value }).catch(({ name }) => name === "AbortError" || field.select());
});

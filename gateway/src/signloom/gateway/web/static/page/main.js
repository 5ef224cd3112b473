import "../editor/editor.js";
import { apiKey, ask, keepKey, retryFailed, task } from "./api.js";
import { $, say } from "./dom.js";
import "./lexicon.js";
import "./recognize.js";
import { addressOf, state, update, watch } from "./state.js";
import "./translate.js";

const links = [...document.querySelectorAll("nav a[data-panel]")];

watch(
  () => [state.panel, ...links.map((link) => addressOf(link.dataset.panel))],
  (shown, ...addresses) => {
    links.forEach((link, at) => {
      const isShown = link.dataset.panel === shown;
      Object.assign(link, { href: addresses[at], ariaCurrent: isShown ? "page" : null });
      $(`${link.dataset.panel}-panel`).hidden = !isShown;
      if (isShown) document.title = `${link.textContent} · Signloom`;
    });
    $("edit-panel").hidden = shown !== "edit"; // reached from a translation, so it has no link above
    if (shown === "edit") document.title = "Correct the signs · Signloom";
  },
);

for (const copy of document.querySelectorAll("button.copy-link")) {
  const label = copy.textContent;
  copy.hidden = !navigator.clipboard;
  copy.onclick = () => navigator.clipboard.writeText(location.href).then(() => (copy.textContent = "Link copied"));
  copy.onblur = () => (copy.textContent = label);
}

$("key-form").onsubmit = (event) => {
  event.preventDefault();
  keepKey($("key").value.trim());
  $("key-form").hidden = true;
  say($("key-status"));
  for (const player of document.querySelectorAll("signloom-player")) {
    player.key = apiKey();
    player.retry();
  }
  retryFailed();
};

const loadLanguages = task($("page-status"), async (signal) => {
  say($("page-status"), "Loading the languages…");
  update({ languages: await ask("v1/languages", {}, { signal }).finally(() => say($("page-status"))) });
});

loadLanguages();

// Text to signs.
import { attach, element } from "../player/dom.js";
import { showAccount } from "./account.js";
import { download, retryFailed, task } from "./api.js";
import { $, reveal } from "./dom.js";
import { bindLanguages, pair } from "./languages.js";
import { bindPlayer } from "./players.js";
import { addressOf, state, update, watch, watchPanel } from "./state.js";

const EXAMPLES = {
  de: "Guten Morgen! Wo ist der Bahnhof?",
  el: "Καλημέρα!",
  en: "Hello! Where is the train station?",
  fr: "Bonjour ! Où est la gare ?",
  it: "Buongiorno! Dov'è la stazione?",
  nl: "Goedemorgen! Waar is het station?",
};
const player = $("player");

/** A choice redoes a translation with the text as it stands, and starts none. */
const choose = (changes) => update({ ...changes, text: state.text && $("text").value.trim() });

bindPlayer(player, "translate");
bindLanguages({ spoken: $("spoken"), signed: $("signed"), note: $("pair-note"), onChoose: choose });
for (const name of ["style", "hand", "emotion", "captions"]) {
  $(name).onchange = () => choose({ [name]: $(name).value });
  watch(() => [state[name]], (value) => ($(name).value = value));
}
watch(() => [addressOf("edit")], (address) => ($("correct").href = address));
watch(() => [state.text], (text) => ($("text").value = text));
watchPanel("translate", () => [pair().spoken], (spoken) => {
  $("text").lang = spoken;
  $("example").hidden = !EXAMPLES[spoken];
});

function submit(text) {
  // The address names both languages, so that a link means the same after the server gains others.
  const { spoken, signed } = state.languages ? pair() : state;
  update({ text, spoken, signed, submissions: (state.submissions ?? 0) + 1 }, { isStep: true });
  retryFailed();
}

$("translate-form").onsubmit = (event) => {
  event.preventDefault();
  submit($("text").value.trim());
};
$("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("translate-form").requestSubmit();
};
$("example").onclick = () => submit(($("text").value = EXAMPLES[pair().spoken]));

const signing = () => ({ text: state.text, spoken: pair().spoken, signed: pair().signed, dominant_hand: state.hand, emotion: state.emotion });

watchPanel(
  "translate",
  () => [JSON.stringify(signing()), state.style, state.captions, state.submissions],
  () => {
    const { language, spokenName, works } = pair();
    const isAsked = Boolean(state.text) && works;
    hideAccount();
    $("result").hidden = !isAsked;
    $("placeholder").hidden = isAsked;
    if (!isAsked) return player.stop();
    $("result-title").textContent = `${spokenName} → ${language.name}`;
    player.load({ ...signing(), style: state.style, captions: state.captions });
    reveal($("result"));
  },
);

function hideAccount() {
  $("account").hidden = $("download-video").hidden = true;
}

player.addEventListener("ready", ({ detail: report }) => {
  showAccount(report, player, $("result"));
  $("embed").textContent = embedding();
  $("account").hidden = false;
  reveal($("result"));
});
player.addEventListener("loaded", ({ detail: file }) => {
  attach($("download-video"), "href", file);
  $("download-video").hidden = false;
});
player.addEventListener("error", hideAccount);
player.addEventListener("cancel", hideAccount);

/** The HTML that shows this translation in another page. */
function embedding() {
  const { text, spoken, signed } = signing();
  const escaped = element("p", {}, text).innerHTML.replaceAll('"', "&quot;");
  return `<script src="${new URL("signloom-player.js", location)}"></script>\n<signloom-player text="${escaped}" spoken="${spoken}" signed="${signed}"></signloom-player>`;
}

const poseLink = element("a", { download: "signing.pose" });
$("download-pose").onclick = task($("download-status"), async (signal) => {
  attach(poseLink, "href", await download("v1/text-to-pose", signing(), signal));
  poseLink.click();
});

// The dictionary: search, and one sign at a time.
import { fill } from "../player/dom.js";
import { Failure } from "../player/http.js";
import { ask, task } from "./api.js";
import { $, chip, counted, fillFacts, reveal, say } from "./dom.js";
import { bindLanguages, pair } from "./languages.js";
import { bindPlayer, signRequest } from "./players.js";
import { distinctions } from "./sign-labels.js";
import { state, update, watch, watchPanel } from "./state.js";

const PAGE = 60;
const MOST_PER_PAGE = 500;
const status = $("lexicon-status");
const player = $("sign-player");

bindPlayer(player, "lexicon");
bindLanguages({ signed: $("lexicon-signed"), onChoose: (changes) => update({ ...changes, gloss: "", entry: "" }) });
$("search").oninput = () => update({ q: $("search").value });
watch(() => [state.q], (q) => ($("search").value = q));

/** Adds a page to `earlier`, the signs that the same search has found so far. */
const search = task(status, async (signal, query, earlier = []) => {
  $("more").hidden = true;
  const page = await ask("v1/signs", { ...query, offset: earlier.length, limit: PAGE }, { signal }).catch((error) => {
    if (!signal.aborted) showSigns(earlier);
    throw error;
  });
  const signs = [...earlier, ...page.signs];
  showSigns(signs);
  if (earlier.length) $("signs").children[earlier.length]?.firstChild.focus();
  else $("found").scrollTop = 0;
  $("more").hidden = signs.length >= page.total;
  $("more").onclick = () => search(query, signs);
  say(status, page.total || query.q ? counted(page.total, "sign") : "This server has no signs of this language, only its alphabet.");
});

function showSigns(signs) {
  const choose = ({ gloss, entry }) => {
    update({ signed: pair().signed, gloss, entry }, { isStep: true });
    reveal($("sign"));
  };
  fill($("signs"), Array.from(distinctions(signs), ([sign, label]) => chip(sign.gloss, label, () => choose(sign), { value: sign.entry })));
  markChosen();
}

function markChosen() {
  for (const node of $("signs").querySelectorAll("button")) node.ariaCurrent = node.value === state.entry ? "true" : null;
}

const showSign = task($("sign-status"), async (signal, signed, gloss, entry) => {
  markChosen();
  player.stop();
  $("sign").hidden = $("sign-details").hidden = true;
  $("sign-placeholder").hidden = Boolean(entry);
  if (!entry) return;
  const { signs } = await ask("v1/signs", { signed, q: gloss, limit: MOST_PER_PAGE }, { signal });
  const sign = signs.find((found) => found.entry === entry);
  if (!sign) throw new Failure("unknown-entry", `This server no longer has that sign for “${gloss}”.`, 422);
  $("sign-gloss").textContent = sign.gloss;
  $("sign-variant").textContent = distinctions(signs).get(sign);
  fillFacts($("sign-facts"), {
    Words: Object.values(sign.keywords).flat().join(", "),
    "Made from": sign.via === "recording" ? "a recording" : "written notation",
    Quality: `${Math.round(sign.quality * 100)} of 100`,
    Entry: sign.entry,
  });
  $("sign").hidden = $("sign-details").hidden = false;
  player.load(signRequest(signed, sign));
  reveal($("sign"));
});

player.addEventListener("ready", () => reveal($("sign")));
watchPanel("lexicon", () => [pair().signed, state.q], (signed, q) => search({ signed, q }));
watchPanel("lexicon", () => [pair().signed, state.gloss, state.entry], showSign);

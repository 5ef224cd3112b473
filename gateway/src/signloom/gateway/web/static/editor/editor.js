// Correcting a translation: opens one of its sentences, and shows every change at once.
import { element, fill } from "../player/dom.js";
import { post, task } from "../page/api.js";
import { $, reveal, say } from "../page/dom.js";
import { bindPlayer } from "../page/players.js";
import { state, watchPanel } from "../page/state.js";
import { fromSentence, previewSentence } from "./draft.js";
import "./finder.js";
import { showNearRows } from "./saving.js";
import { begin, languages, watchDraft } from "./session.js";
import "./signs.js";

const player = $("edit-player");
bindPlayer(player, "edit");

const open = task($("edit-status"), async (signal, text) => {
  $("edit-panel").classList.add("empty");
  player.stop();
  if (!text) return say($("edit-status"), "Translate a sentence first.");
  const glossed = await post("v1/text-to-gloss", { text, ...languages() }, signal);
  if (glossed.translation) return say($("edit-status"), "This text went through another language. To correct it, write it in the language of the dictionary.");
  const drafts = glossed.sentences.map((sentence) => fromSentence(sentence, glossed.text));
  const choice = $("edit-sentence");
  fill(choice, drafts.map((draft) => element("option", {}, draft.text)));
  choice.parentNode.hidden = drafts.length < 2;
  choice.onchange = () => {
    begin(drafts[choice.selectedIndex]);
    showNearRows(state.draft.text.slice(0, 500));
  };
  choice.onchange();
  $("edit-panel").classList.remove("empty");
  $("edit-signs").querySelector("button").focus();
});

watchPanel("edit", () => [state.text, languages().spoken, languages().signed], open);

watchDraft(
  (draft, candidate) => {
    $("edit-showing").textContent = candidate ? `One sign: ${candidate.gloss}` : "Your sentence";
    const sentence = candidate ? { glosses: [candidate] } : previewSentence(draft);
    player.load({ ...languages(), sentences: [sentence], dominant_hand: state.hand, style: state.style });
    if (candidate) reveal(player);
  },
  () => [state.candidate],
);

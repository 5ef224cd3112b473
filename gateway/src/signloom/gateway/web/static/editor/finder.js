// Finding a sign or a variant, watching it, and putting it in the sentence.
import { fill } from "../player/dom.js";
import { ask, task } from "../page/api.js";
import { $, chip, say } from "../page/dom.js";
import { distinctions } from "../page/sign-labels.js";
import { state, update, watch } from "../page/state.js";
import { inLetters, isNumber, replaced, spliced } from "./draft.js";
import { change, chosenSign, languages, watchDraft } from "./session.js";

const MOST_FOUND = 24;
const list = $("edit-found");

const search = task($("edit-search-status"), async (signal, q) => {
  const { signs } = q ? await ask("v1/signs", { signed: languages().signed, q, limit: MOST_FOUND }, { signal }) : { signs: [] };
  const offer = (label, detail, candidate) => {
    const item = chip(label, detail, () => {
      for (const other of list.querySelectorAll("button")) other.ariaCurrent = other === item.firstChild ? "true" : null;
      update({ candidate });
    });
    return item;
  };
  const inUse = ({ entry }) => entry === chosenSign().entry && "in use";
  const found = Array.from(distinctions(signs), ([sign, label]) =>
    offer(sign.gloss, [label, inUse(sign)].filter(Boolean).join(", "), { gloss: sign.gloss, entry: sign.entry }),
  );
  fill(list, q ? [...found, offer(q.toUpperCase(), isNumber(q) ? "number" : "spelled", inLetters(q))] : []);
  say($("edit-search-status"), signs.length ? "Choose one to watch it." : q && "The dictionary has no such sign.");
});

$("edit-search").oninput = ({ target }) => search(target.value.trim());

function use(draft, chosen) {
  change(draft, chosen);
  $("edit-signs").children[state.chosen].firstChild.focus();
}

$("edit-replace").onclick = () => use(replaced(state.draft, state.chosen, state.candidate));
$("edit-add").onclick = () => use(spliced(state.draft, state.chosen + 1, 0, state.candidate), state.chosen + 1);
$("edit-whole").onclick = () => update({ candidate: undefined });

watch(
  () => [state.candidate],
  (candidate) => ($("edit-candidate").hidden = !candidate),
);

// The chosen sign's variants are offered at once.
watchDraft(
  () => {
    const { gloss, slot } = chosenSign();
    search(($("edit-search").value = slot ? "" : gloss.slice(0, 200)));
    $("edit-replace").textContent = `Use in place of ${slot ? "the slot" : gloss}`;
  },
  () => [state.chosen],
);

// The row of signs, and the controls for the chosen one and for the whole sentence.
import { element, fill } from "../player/dom.js";
import { $, chip } from "../page/dom.js";
import { state } from "../page/state.js";
import { changed, isSpelled, marked, moved, slotTypes, spliced, withSlot } from "./draft.js";
import { change, choose, chosenSign, undo, watchDraft } from "./session.js";

const PAUSE_MS = 300;
const MARKS = { headshake: "headshake", "brows-up": "brows up", "brows-down": "brows down" };
const list = $("edit-signs");

const nameOf = (sign) => sign.slot?.glosses.map(({ gloss }) => gloss).join(" ") ?? sign.gloss;

function describe(sign) {
  const { slot, non_manual = [], speed = 1, pause_ms } = sign;
  const details = [slot && `any ${slot.type ?? "value"}`, isSpelled(sign) && "spelled", ...non_manual.map((mark) => MARKS[mark])];
  return [...details, speed < 1 && "slow", speed > 1 && "fast", pause_ms && "pause"].filter(Boolean).join(", ");
}

function move(by) {
  const to = state.chosen + by;
  if (state.draft.signs[to]) change(moved(state.draft, state.chosen, to), to);
}

function remove() {
  if (state.draft.signs.length > 1) change(spliced(state.draft, state.chosen, 1));
}

$("edit-earlier").onclick = () => move(-1);
$("edit-later").onclick = () => move(1);
$("edit-remove").onclick = remove;
$("edit-undo").onclick = undo;
list.onkeydown = (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (event.altKey) return;
  if (by && event.shiftKey) move(by);
  else if (by) choose(state.chosen + by);
  else if (event.key === "Delete" || event.key === "Backspace") remove();
  else if (event.key === "z" && (event.ctrlKey || event.metaKey)) undo();
  else return;
  event.preventDefault();
};

const mark = (kind, value) => change(marked(state.draft, state.chosen, Number($("edit-until").value), kind, value));
$("edit-headshake").onchange = ({ target }) => mark("headshake", target.value);
$("edit-brows").onchange = ({ target }) => mark("brows", target.value);
$("edit-until").onchange = showFace;

const set = (fields) => change(changed(state.draft, state.chosen, fields));
$("edit-speed").onchange = ({ target }) => set({ speed: Number(target.value) });
$("edit-pause").onchange = ({ target }) => set({ pause_ms: target.value ? PAUSE_MS : 0 });
$("edit-mouth").onchange = ({ target }) => set({ mouthing: target.value.trim() || null });
$("edit-slot").onchange = ({ target }) => change(withSlot(state.draft, state.chosen, target.value));
$("edit-emotion").onchange = ({ target }) => change({ ...state.draft, emotion: target.value || null });
$("edit-type").onchange = ({ target }) => {
  // The brows of the old kind of question would cancel those of the new.
  const { draft } = state;
  const brows = { "polar-question": "brows-up", "wh-question": "brows-down" }[draft.type];
  change({ ...(brows ? marked(draft, 0, Infinity, brows) : draft), type: target.value });
};

/** A mark that only some signs of the stretch have shows as no choice, so that every choice can be made. */
function showFace() {
  const stretch = state.draft.signs.slice(state.chosen, Number($("edit-until").value) + 1);
  for (const kind of ["headshake", "brows"]) {
    const found = new Set(stretch.map(({ non_manual = [] }) => non_manual.find((one) => one.startsWith(kind)) ?? ""));
    $(`edit-${kind}`).value = found.size > 1 ? "mixed" : [...found][0];
  }
}

let shown;
watchDraft(
  (draft, chosen) => {
    const hadFocus = list.contains(document.activeElement);
    const properties = (at) => ({ ariaCurrent: at === chosen ? "true" : null, tabIndex: at === chosen ? 0 : -1 });
    fill(list, draft.signs.map((sign, at) => chip(nameOf(sign), describe(sign), () => choose(at), properties(at))));
    if (hadFocus) list.children[chosen].firstChild.focus();

    const until = shown === chosen ? Math.min(Number($("edit-until").value), draft.signs.length - 1) : chosen;
    const option = (sign, at) => element("option", { value: chosen + at }, at ? `Up to ${nameOf(sign)}` : "This sign only");
    fill($("edit-until"), draft.signs.slice(chosen).map(option));
    $("edit-until").value = until;
    shown = chosen;
    showFace();

    const sign = chosenSign();
    $("edit-chosen").textContent = nameOf(sign);
    $("edit-speed").value = sign.speed ?? 1;
    $("edit-pause").value = sign.pause_ms ? "pause" : "";
    $("edit-mouth").value = sign.mouthing ?? "";
    const types = slotTypes(draft, chosen);
    for (const choice of $("edit-slot").options) choice.disabled = Boolean(choice.value) && !types.includes(choice.value);
    Object.assign($("edit-slot"), { value: sign.slot?.type ?? "", disabled: !types.length });
    $("edit-type").value = draft.type;
    $("edit-emotion").value = draft.emotion ?? "";
    // Not `disabled`, which would drop the keyboard's focus.
    const idle = { earlier: chosen === 0, later: chosen === draft.signs.length - 1, remove: draft.signs.length === 1, undo: !state.earlier.length };
    for (const [name, isIdle] of Object.entries(idle)) $(`edit-${name}`).ariaDisabled = isIdle ? "true" : null;
  },
  () => [state.chosen],
);

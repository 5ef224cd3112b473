// The draft on the screen, the sign chosen in it, the `candidate` being watched, and the way back.
import { pair } from "../page/languages.js";
import { state, update, watch } from "../page/state.js";

export const languages = () => ({ spoken: pair().spoken, signed: pair().signed });
export const chosenSign = () => state.draft.signs[state.chosen];

export const begin = (draft) => update({ draft, chosen: 0, earlier: [], candidate: undefined });
export const choose = (at) => update({ chosen: within(state.draft, at), candidate: undefined });

export function change(draft, chosen = state.chosen) {
  const earlier = [...state.earlier, { draft: state.draft, chosen: state.chosen }];
  update({ draft, chosen: within(draft, chosen), earlier, candidate: undefined });
}

export function undo() {
  if (state.earlier.length) update({ ...state.earlier.at(-1), earlier: state.earlier.slice(0, -1), candidate: undefined });
}

/** Calls `react(draft, ...more)` whenever the draft, or one of the values that `select` lists, changes. */
export const watchDraft = (react, select = () => []) => watch(() => state.draft && [state.draft, ...select()], react);

const within = ({ signs }, at) => Math.max(0, Math.min(at, signs.length - 1));

// The page's one state. Controls call `update`, and all that is shown follows through `watch`.
// The address holds it after the #, which a browser sends to no server.

// The fields of each panel's address. An empty language is one that the visitor has not chosen.
const PANELS = {
  translate: ["spoken", "signed", "text", "style", "hand", "emotion", "captions", "speed", "loop"],
  edit: ["spoken", "signed", "text", "style", "hand", "speed", "loop"],
  recognize: ["spoken", "signed"],
  lexicon: ["signed", "q", "gloss", "entry", "speed", "loop"],
};
const DEFAULTS = { style: "avatar", hand: "right", emotion: "neutral", captions: "none", speed: "1", loop: "on" };
const fallback = (name) => DEFAULTS[name] ?? "";

/** Beside the fields of addresses, it has `languages` and `status` from the server, the `file` to read, and the editor's draft. */
export const state = Object.fromEntries(Object.values(PANELS).flat().map((name) => [name, fallback(name)]));
const watchers = [];

export function addressOf(panel) {
  const changed = PANELS[panel].filter((name) => state[name] !== fallback(name));
  const query = new URLSearchParams(changed.map((name) => [name, state[name]])).toString();
  return `#${panel}${query && `?${query}`}`;
}

/** With `isStep`, Back returns to the state before. */
export function update(changes, { isStep = false } = {}) {
  Object.assign(state, changes);
  const address = addressOf(state.panel);
  if (address !== location.hash) history[isStep ? "pushState" : "replaceState"](null, "", address);
  for (const watcher of watchers) watcher();
}

/** Calls `react` with the values that `select` lists, at once and whenever one of them changes. */
export function watch(select, react) {
  let seen;
  const watcher = () => {
    const values = select();
    if (!values || seen?.every((value, at) => value === values[at])) return;
    seen = values;
    react(...values);
  };
  watchers.push(watcher);
  watcher();
}

/** Like `watch`, but it waits until the languages have loaded and `panel` is shown. */
export function watchPanel(panel, select, react) {
  watch(() => state.languages && state.panel === panel && select(), react);
}

function readAddress() {
  const [, name, query] = location.hash.match(/^#?([^?]*)\??(.*)/);
  const panel = Object.hasOwn(PANELS, name) ? name : "translate";
  const given = new URLSearchParams(query);
  update({ panel, ...Object.fromEntries(PANELS[panel].map((field) => [field, given.get(field) ?? fallback(field)])) });
}

addEventListener("hashchange", readAddress);
readAddress();

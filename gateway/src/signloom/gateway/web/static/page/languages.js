// The pair of languages, which all panels share. One that the visitor chose never changes by itself.
import { button, element, fill } from "../player/dom.js";
import { counted, say, sayError } from "./dom.js";
import { state, update, watch } from "./state.js";

const FIRST_CHOICE = "ase";

export const signCount = (language) => language.signs + language.borrowed_signs;
const sources = (language) => [...language.spoken, ...language.translated];
const spokenName = (code) => state.languages.spoken.find((language) => language.code === code)?.name ?? code;

/** The sign languages that can be used, the best stocked first. */
function rankedSigned() {
  const leads = (language) => language.code === FIRST_CHOICE && language.signs > 0;
  const usable = state.languages.signed.filter((language) => language.spoken.length || signCount(language));
  return usable.sort((a, b) => leads(b) - leads(a) || b.recorded - a.recorded || b.signs - a.signs || signCount(b) - signCount(a));
}

const bestFor = (spoken) => rankedSigned().find((language) => language.spoken.includes(spoken));

/** The codes in use: those chosen, and for the rest what suits them. `language` describes the signed one. */
export function pair() {
  const signed = state.signed || (bestFor(state.spoken) ?? rankedSigned()[0]).code;
  const language = state.languages.signed.find(({ code }) => code === signed);
  const hasOnlyGlosses = language?.spoken.length === 0;
  const spoken = hasOnlyGlosses ? "" : state.spoken || language?.spoken[0] || "";
  const works = Boolean(language) && (!spoken || sources(language).includes(spoken));
  return { spoken, signed, language, works, spokenName: spokenName(spoken) };
}

/** Makes the two lists show and set the pair, and `note` say what it can do. `onChoose` gets the change. */
export function bindLanguages({ spoken, signed, note, onChoose = update }) {
  signed.onchange = () => onChoose({ signed: signed.value });
  if (spoken) spoken.onchange = () => onChoose({ spoken: spoken.value });
  watch(
    () => state.languages && [state.languages],
    (languages) => {
      fill(signed, [optionGroup("With signs", signCount), optionGroup("Fingerspelling only", (language) => !signCount(language))].flat());
      if (spoken) fill(spoken, options(languages.spoken));
    },
  );
  watch(
    () => state.languages && [state.languages, state.spoken, state.signed],
    () => {
      const chosen = pair();
      signed.value = chosen.signed;
      if (spoken) spoken.value = chosen.spoken;
      if (note) describe(note, chosen, onChoose);
    },
  );
}

const options = (languages) => languages.toSorted((a, b) => a.name.localeCompare(b.name)).map(({ code, name }) => new Option(name, code));

function optionGroup(label, belongs) {
  const members = options(rankedSigned().filter(belongs));
  return members.length ? [element("optgroup", { label }, ...members)] : [];
}

function describe(note, { spoken, signed, language, works }, onChoose) {
  if (!language) return sayError(note, `This server has no sign language “${signed}”. Choose another.`);
  if (works) return say(note, signCount(language) ? counted(signCount(language), "sign") : "Fingerspelling only: this server has no signs of this language.");
  const [own] = language.spoken;
  const other = bestFor(spoken);
  sayError(
    note,
    `This server does not translate between ${spokenName(spoken)} and ${language.name}. `,
    button(`Use ${spokenName(own)}`, () => onChoose({ spoken: own })),
    " ",
    other ? button(`Use ${other.name}`, () => onChoose({ signed: other.code })) : "",
  );
}

// A sentence being corrected: `{text, type, emotion, signs, revision}`. Each change makes a new draft.
// A sign is a gloss of gloss JSON. One that stands for a slot has `slot`: its type, its span in the text,
// and the glosses of the value that the preview shows.

const SLOT = /^\{(\w+)\}$/;
const DIGITS = /-?\d(?:[\d\s'’.,]*\d)?/;
const EXAMPLES = { number: "5", digits: "123", time: "9:15", date: "1" };

export const isSpelled = (sign) => sign.step === "fingerspelling" && !isNumber(sign.gloss);
export const isNumber = (text) => /^[+-]?\d+([.:/]\d+)?$/.test(text);
export const inLetters = (text) => ({ gloss: text.toUpperCase(), step: isNumber(text) ? "number" : "fingerspelling" });

/** From a sentence of gloss JSON, whose spans count code points of `text`. */
export function fromSentence({ span: [start, end], type, emotion, glosses }, text) {
  const letters = Array.from(text).slice(start, end);
  const offset = (at) => letters.slice(0, at - start).join("").length;
  const signs = glosses.map((gloss) => ({ ...gloss, span: gloss.span?.map(offset) }));
  return { text: letters.join(""), type, emotion, signs };
}

/** The signs of a gloss line. A slot keeps the value that it has in `draft`, or gets an example. */
export function withLine(draft, { type, emotion, glosses }) {
  const signs = glosses.map((gloss) => {
    const [, name] = gloss.gloss.match(SLOT) ?? [];
    if (!name) return gloss;
    const kind = draft.text.match(new RegExp(`\\{\\s*${name}\\s*:\\s*([^}\\s]+)`))?.[1];
    const known = draft.signs.find((sign) => sign.gloss === gloss.gloss)?.slot;
    return { ...gloss, slot: known ?? { type: kind, glosses: [inLetters(EXAMPLES[kind] ?? "ABC")] } };
  });
  return { ...draft, type, emotion, signs };
}

/** The signs of another row for the draft's own text: its slots take the draft's numbers and names in turn. */
export function withSignsOf(draft, { type, emotion, glosses }) {
  const values = draft.signs.flatMap((sign) => sign.slot?.glosses ?? (["number", "fingerspelling"].includes(sign.step) ? [sign] : []));
  const signs = glosses.flatMap((gloss) => (SLOT.test(gloss.gloss) ? values.splice(0, 1).map((value) => ({ ...value, ...manner(gloss) })) : [gloss]));
  return { ...draft, type, emotion, signs };
}

export const spliced = (draft, at, count, ...signs) => ({ ...draft, signs: draft.signs.toSpliced(at, count, ...signs) });
export const moved = (draft, at, to) => spliced(spliced(draft, at, 1), to, 0, draft.signs[at]);
export const changed = (draft, at, fields) => spliced(draft, at, 1, { ...draft.signs[at], ...fields });
export const replaced = (draft, at, sign) => spliced(draft, at, 1, { ...sign, ...manner(draft.signs[at]), span: draft.signs[at].span });

/** What stays when another sign takes a sign's place. */
const manner = ({ non_manual = [], speed = 1, pause_ms = 0 }) => ({ non_manual, speed, pause_ms });

/** Takes the marks that start with `kind` off the signs from `first` to `last`, and puts `mark` there. */
export function marked(draft, first, last, kind, mark) {
  const remark = ({ non_manual = [], ...sign }) => ({
    ...sign,
    non_manual: [...non_manual.filter((one) => !one.startsWith(kind)), ...(mark ? [mark] : [])].sort(),
  });
  return { ...draft, signs: draft.signs.map((sign, at) => (at >= first && at <= last ? remark(sign) : sign)) };
}

/** The types of slot that could take the place of the words behind the sign at `at`. */
export function slotTypes({ text, signs }, at) {
  const { span, shows, negation } = signs[at].slot ?? signs[at];
  if (!span || shows || negation || span[1] - span[0] >= text.length) return [];
  const [first, second] = signs.slice(at).flatMap((sign) => sign.slot?.glosses ?? [sign]).map(({ gloss }) => gloss);
  if (!isNumber(first)) return isNumber(second) ? ["name", "date"] : ["name"];
  return first.includes(":") ? ["time"] : ["number", "digits", "time", ...(second ? ["date"] : [])];
}

/** Makes the sign at `at` a slot of `type`, with the other signs of its value. No `type` undoes that. */
export function withSlot(draft, at, type) {
  const { slot, ...sign } = draft.signs[at];
  if (slot) draft = spliced(draft, at, 1, ...slot.glosses.map((gloss) => ({ ...gloss, ...manner(sign) })));
  if (!type) return draft;
  const glosses = valueAt(draft.signs, at, type);
  let span = [Math.min(...glosses.map(({ span }) => span[0])), Math.max(...glosses.map(({ span }) => span[1]))];
  const digits = type === "number" && draft.text.slice(...span).match(DIGITS); // "5 min" keeps its unit
  if (digits) span = [span[0] + digits.index, span[0] + digits.index + digits[0].length];
  let name = type;
  for (let count = 2; draft.signs.some(({ gloss }) => gloss === `{${name}}`); count++) name = type + count;
  return spliced(draft, at, glosses.length, { gloss: `{${name}}`, ...manner(glosses[0]), slot: { type, span, glosses } });
}

function valueAt(signs, at, type) {
  const [first, ...later] = signs.slice(at);
  const belongs = (sign, index) => {
    if (!sign.span || type === "number") return false;
    if (type === "date") return index === 0 || (index === 1 && /^\d{4}$/.test(sign.gloss));
    return sign.span[0] === first.span[0] || (type === "name" && sign.name && isSpelled(sign));
  };
  const end = later.findIndex((sign, index) => !belongs(sign, index));
  return [first, ...later.slice(0, end < 0 ? undefined : end)];
}

/** The row's text, with its slots. */
export function rowText({ text, signs }) {
  const slots = signs.filter(({ slot }) => slot?.span).sort((a, b) => b.slot.span[0] - a.slot.span[0]);
  return slots.reduce((rest, { gloss, slot: { type, span } }) => `${rest.slice(0, span[0])}${gloss.slice(0, -1)}:${type}}${rest.slice(span[1])}`, text);
}

const sentenceOf = ({ type, emotion }, signs) => ({ type, emotion, glosses: signs.map(({ slot, span, ...gloss }) => gloss) });

/** The sentence with its slots, for its gloss line. */
export const rowSentence = (draft) => sentenceOf(draft, draft.signs);

/** The sentence with a value in each slot, to be signed. */
export const previewSentence = (draft) =>
  sentenceOf(draft, draft.signs.flatMap((sign) => sign.slot?.glosses.map((gloss) => ({ ...gloss, ...manner(sign) })) ?? [sign]));

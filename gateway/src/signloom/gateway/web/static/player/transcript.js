import { button, element, fill } from "./dom.js";

const MARKS = { spelled: "fingerspelled", missing: "no sign, left out" };
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1, Home: -Infinity, End: Infinity };

/** The text, whose signed words are buttons: one tab stop, with arrow keys between them. */
export class Transcript {
  #text = element("div", { className: "text", part: "text", role: "toolbar", ariaLabel: "The text. Choose a word to see its sign." });
  #legend = element("p", { className: "small legend" });
  node = element("div", {}, this.#text, this.#legend);
  #words = [];
  #current = [];
  #wordsOfSign = new Map();
  #onChoose;

  constructor(onChoose) {
    this.#onChoose = onChoose;
    this.#text.onkeydown = (event) => this.#step(event);
  }

  show({ text, spoken, timeline, omitted }) {
    const pieces = cutAtSpans(text ?? "", timeline, omitted);
    this.#words = [];
    this.#wordsOfSign = new Map(timeline.map((sign) => [sign, []]));
    fill(this.#text, pieces.map((piece) => this.#pieceNode(piece)));
    (this.#words[0] ?? {}).tabIndex = 0;
    this.#text.lang = spoken ?? "";
    const marks = Object.keys(MARKS).filter((kind) => pieces.some((piece) => piece.kind === kind));
    fill(this.#legend, marks.map((kind) => element("span", { className: kind }, MARKS[kind])));
    this.node.hidden = !text;
  }

  highlight(sign) {
    for (const word of this.#current) word.ariaCurrent = null;
    this.#current = this.#wordsOfSign.get(sign) ?? [];
    for (const word of this.#current) word.ariaCurrent = "true";
    if (this.#current.length) this.#text.scrollTop = this.#current[0].offsetTop - this.#text.clientHeight / 3;
  }

  #pieceNode({ text, kind, signs }) {
    const properties = { className: kind, ...(MARKS[kind] && { title: MARKS[kind] }) };
    if (!signs.length || !text.trim()) return kind ? element(kind === "missing" ? "del" : "span", properties, text) : text;
    const word = button(text, () => this.#onChoose(signs[0]), { ...properties, tabIndex: -1 });
    for (const sign of signs) this.#wordsOfSign.get(sign).push(word);
    this.#words.push(word);
    return word;
  }

  #step(event) {
    if (!(event.key in STEPS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const at = this.#words.indexOf(event.target) + STEPS[event.key];
    const next = this.#words[Math.max(0, Math.min(at, this.#words.length - 1))];
    for (const word of this.#words) word.tabIndex = word === next ? 0 : -1;
    next?.focus();
  }
}

/** Cuts `text` wherever a span, counted in code points, starts or ends. Each piece knows its signs and its mark. */
function cutAtSpans(text, timeline, omitted) {
  const characters = Array.from(text);
  const edges = [...timeline, ...omitted].flatMap(({ span }) => span ?? []).filter((edge) => edge < characters.length);
  const cuts = [...new Set([0, ...edges, characters.length])].sort((a, b) => a - b);
  const pieces = cuts.slice(1).map((end, at) => ({ text: characters.slice(cuts[at], end).join(""), kind: "", signs: [] }));
  const pieceAt = new Map(cuts.map((cut, at) => [cut, at]));
  const within = ({ span }) => (span && pieceAt.has(span[0]) ? pieces.slice(pieceAt.get(span[0]), pieceAt.get(span[1])) : []);
  for (const sign of timeline) {
    for (const piece of within(sign)) {
      piece.signs.push(sign);
      if (sign.via === "fingerspelling") piece.kind = "spelled";
    }
  }
  for (const word of omitted) {
    for (const piece of within(word)) {
      if (word.reason === "no-sign") piece.kind = "missing";
      else if (!piece.signs.length) piece.kind ||= "unsigned";
    }
  }
  return pieces;
}

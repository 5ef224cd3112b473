// What a translation signed, spelled and left out.
import { fill } from "../player/dom.js";
import { $, chip, describeQuality, fillFacts, reveal } from "./dom.js";

let buttons = new Map();
let current;

/** A sign's button seeks `player`, and brings `stage` into view. */
export function showAccount({ timeline, omitted, quality, translation, sentences }, player, stage) {
  const isSpelled = (sign) => sign.via === "fingerspelling";
  const listed = (words) => words.map(({ text, gloss }) => text ?? gloss).join(", ");
  const chips = timeline.map((sign) =>
    chip(sign.gloss, isSpelled(sign) && "spelled", () => {
      player.seek(sign.start_ms);
      reveal(stage);
    }),
  );
  fill($("glosses"), chips);
  buttons = new Map(timeline.map((sign, at) => [sign, chips[at].firstChild]));
  player.addEventListener("sign", markSign);
  fillFacts($("facts"), {
    Source: describeSource(sentences),
    "Translated as": translation && `${translation.text}\n(${translation.model})`,
    "Not translated": translation && listed(translation.untranslated),
    "No sign, left out": listed(omitted.filter(({ reason }) => reason === "no-sign")),
    Spelled: listed(timeline.filter(isSpelled)),
    "Grammar, not signed": listed(omitted.filter(({ reason }) => reason !== "no-sign")),
    Quality: describeQuality(quality),
  });
}

function describeSource(sentences) {
  const approved = sentences.filter(({ source }) => source === "phrasebook").length;
  if (approved === sentences.length) return "The phrasebook";
  const why = new Set(sentences.map(({ fallback }) => fallback).filter(Boolean));
  return [approved ? `The phrasebook for ${approved} of ${sentences.length} sentences, the machine for the rest` : "The machine", ...why].join("\n");
}

function markSign({ detail: sign }) {
  current?.removeAttribute("aria-current");
  current = buttons.get(sign);
  current?.setAttribute("aria-current", "true");
}

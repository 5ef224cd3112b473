// What a translation signed, spelled and left out.
import { fill } from "../player/dom.js";
import { $, chip, describeQuality, fillFacts, reveal } from "./dom.js";

let buttons = new Map();
let current;

/** A sign's button seeks `player`, and brings `stage` into view. */
export function showAccount({ timeline, omitted, quality, translation }, player, stage) {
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
    "Translated as": translation && `${translation.text}\n(${translation.model})`,
    "Not translated": translation && listed(translation.untranslated),
    "No sign, left out": listed(omitted.filter(({ reason }) => reason === "no-sign")),
    Spelled: listed(timeline.filter(isSpelled)),
    "Grammar, not signed": listed(omitted.filter(({ reason }) => reason !== "no-sign")),
    Quality: describeQuality(quality),
  });
}

function markSign({ detail: sign }) {
  current?.removeAttribute("aria-current");
  current = buttons.get(sign);
  current?.setAttribute("aria-current", "true");
}

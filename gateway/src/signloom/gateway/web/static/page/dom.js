import { button, element, fill } from "../player/dom.js";

export const $ = (id) => document.getElementById(id);

export function chip(label, detail, onclick, properties) {
  const node = button(label, onclick, properties);
  if (detail) node.append(" ", element("small", {}, detail));
  return element("li", {}, node);
}

/** Lists the facts that have a value: a text or a node. */
export function fillFacts(list, facts) {
  const known = Object.entries(facts).filter(([, value]) => value);
  fill(list, known.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));
}

export function say(status, ...parts) {
  status.replaceChildren(...parts);
  status.classList.remove("error");
}

export function sayError(status, ...parts) {
  say(status, ...parts);
  status.classList.add("error");
  reveal(status);
}

/** Scrolls no further than it takes to show `node`, or its top where it does not fit. */
export const reveal = (node) => node.scrollIntoView({ block: node.offsetHeight > innerHeight ? "start" : "nearest" });

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function describeQuality(quality) {
  if (!quality) return "";
  const scale = quality.calibrated ? "" : " (an estimate, not fitted to human ratings)";
  return [`${Math.round(quality.score)} of 100${scale}`, ...quality.reasons.map((reason) => reason.message)].join("\n");
}

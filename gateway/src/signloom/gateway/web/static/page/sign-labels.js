/** The signs, twins together, each with what tells it from others of its gloss: its sense, and a number where that is not enough. */
export function distinctions(signs) {
  const twins = Map.groupBy(signs, ({ gloss, sense }) => `${gloss}\n${sense}`);
  const labels = new Map();
  for (const group of twins.values()) {
    group.sort((a, b) => a.entry.localeCompare(b.entry, "en", { numeric: true }));
    group.forEach((sign, at) => labels.set(sign, [sign.sense, group.length > 1 && `variant ${at + 1}`].filter(Boolean).join(", ")));
  }
  return labels;
}

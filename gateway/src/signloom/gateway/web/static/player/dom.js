// Text only ever enters a page as text nodes.

/** Makes an element. Children that are empty or false are left out. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

export const button = (label, onclick, properties) => element("button", { type: "button", onclick, ...properties }, label);

/** Replaces the children of `parent` with any number of `nodes`, which a spread could not. */
export function fill(parent, nodes) {
  parent.replaceChildren();
  for (const node of nodes) parent.append(node);
}

/** Points `attribute` at a Blob or a MediaSource, or at nothing, and frees the one before. */
export function attach(node, attribute, object) {
  URL.revokeObjectURL(node[attribute]);
  if (object) node[attribute] = URL.createObjectURL(object);
  else node.removeAttribute(attribute);
}

/** Plays unless the browser forbids it or another video took over; the play button remains. */
export const startPlaying = (video) => video.play().catch(() => {});

/** Minutes and seconds, as in 1:05. */
export const clockTime = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** A credit's source and licence, as a link where it has a web address. */
export function creditNode({ source, licence, url }) {
  const name = /^https?:\/\//i.test(url) ? element("a", { href: url, target: "_blank", rel: "noreferrer" }, source) : source;
  return element("span", {}, name, licence && ` (${licence})`);
}

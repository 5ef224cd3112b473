/** What went wrong: `message` is for a visitor, and `code` and `status` are the server's. */
export class Failure extends Error {
  constructor(code, message, status = 0) {
    super(message);
    Object.assign(this, { code, status });
  }
}

export const unreachable = () => new Failure("unreachable", "The server cannot be reached. Check your connection.");

export const megabytes = (bytes) => `${Number((bytes / 2 ** 20).toPrecision(3))} MB`;

/** Fetches `url`: a POST where there is `json` or a `file`. Throws a Failure unless all went well. */
export async function send(url, { key, json, file, accept = "*/*", signal }) {
  if (/[^!-~]/.test(key ?? "")) throw new Failure("invalid-key", "An API key has no spaces or accents. Paste it again.", 401);
  const headers = { Accept: accept, ...(key && { Authorization: `Bearer ${key}` }), ...(json && { "Content-Type": "application/json" }) };
  const body = json ? JSON.stringify(json) : file;
  const response = await fetch(url, { method: body ? "POST" : "GET", headers, body, signal }).catch(lostConnection);
  if (response.ok) return response;
  const { code = "http-error", message } = await response.json().catch(() => ({}));
  throw new Failure(code, forVisitors(response.status, message), response.status);
}

export async function sendForJson(url, options) {
  return (await send(url, { ...options, accept: "application/json" })).json().catch(lostConnection);
}

export function lostConnection() {
  throw unreachable();
}

/** The server writes for programmers and operators. A visitor can change no header and no setting. */
function forVisitors(status, message) {
  if (status === 401) return "The server did not accept the key or link.";
  if (status >= 500 || !message) return "The server cannot do this just now.";
  return message
    .replace(/, or \w+ SIGNLOOM_[^.]*/g, "")
    .replace(/[^.]*SIGNLOOM_[^.]*\.?/g, "")
    .replace(/(\d+) bytes/g, (_, bytes) => megabytes(bytes));
}

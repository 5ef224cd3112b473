import { $, say } from "./dom.js";

async function request(path, options) {
  const key = $("key").value.trim();
  if (/[^!-~]/.test(key)) throw new Error("An API key has no spaces, accents or quotation marks. Paste it again.");
  const headers = { ...options.headers, ...(key && { Authorization: `Bearer ${key}` }) };
  const response = await fetch(path, { ...options, headers });
  if (response.status === 401) $("key-form").hidden = false;
  if (response.ok) return response;
  const failure = await response.json().catch(() => ({ message: `The server answered ${response.status}.` }));
  throw new Error(failure.message);
}

export async function get(path, query, signal) {
  return (await request(`${path}?${new URLSearchParams(query)}`, { signal })).json();
}

export function post(path, body, signal, accept = "*/*") {
  const headers = { "Content-Type": "application/json", Accept: accept };
  return request(path, { method: "POST", body: JSON.stringify(body), headers, signal });
}

export async function upload(path, query, file, signal) {
  return (await request(`${path}?${new URLSearchParams(query)}`, { method: "POST", body: file, signal })).json();
}

/** Wraps `work(signal, ...)` so that a new call cancels the one before, and errors show in `status`. */
export function latest(status, work) {
  let controller;
  return async (...values) => {
    controller?.abort();
    const { signal } = (controller = new AbortController());
    try {
      await work(signal, ...values);
    } catch (error) {
      if (!signal.aborted) say(status, error instanceof TypeError ? "The server cannot be reached." : error.message, true);
    }
  };
}

// Requests with the visitor's key, and what happens when they fail.
import { button } from "../player/dom.js";
import { Failure, send, sendForJson } from "../player/http.js";
import { $, reveal, say, sayError } from "./dom.js";

const failed = new Set();

// The key lasts as long as the tab, so that a reload finds the same place. It never enters the address.
const storage = navigator.cookieEnabled ? sessionStorage : {}; // where cookies are blocked, touching it throws
export const apiKey = () => storage.signloomKey ?? "";
export const keepKey = (key) => (storage.signloomKey = key);

export const ask = (path, query, options) => sendForJson(`${path}?${new URLSearchParams(query)}`, { key: apiKey(), ...options });
export const post = (path, json, signal) => sendForJson(path, { key: apiKey(), json, signal });
export const download = async (path, json, signal) => (await send(path, { key: apiKey(), json, signal })).blob();

/**
 * Wraps `work(signal, ...)` so that a new call cancels the one before. A failure shows in `status` until the
 * work is called again: by the visitor, with a new key, or when the network returns.
 */
export function task(status, work) {
  let controller;
  let again;
  return async function run(...values) {
    controller?.abort();
    failed.delete(again);
    again = () => run(...values);
    const { signal } = (controller = new AbortController());
    say(status);
    try {
      await work(signal, ...values);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Failure)) throw error;
      const isFinal = [400, 413, 422].includes(error.status);
      if (!isFinal) failed.add(again);
      if (error.status === 401) askForKey(error);
      else sayError(status, error.message, " ", isFinal ? "" : button("Try again", again));
    }
  };
}

export function askForKey({ code, message }) {
  $("key-form").hidden = false;
  if (apiKey()) sayError($("key-status"), code === "invalid-key" ? message : "This key is unknown or revoked.");
  reveal($("key-form"));
}

export function retryFailed() {
  for (const again of [...failed]) again();
}

addEventListener("online", retryFailed);

import { send, sendForJson } from "./http.js";

/** One request's signing: `report` promises its timeline and credits, and `video` the response that carries it. */
export class Clip {
  #controller;

  /** `request` is `{src}`, or a body for /v1/text-to-video or /v1/gloss-to-video. */
  constructor(request, server, key) {
    Object.assign(this, { request, server, key });
  }

  get signal() {
    return this.#controller.signal;
  }

  /** Starts both downloads, unless they have begun. */
  fetch() {
    if (this.#controller) return;
    this.#controller = new AbortController();
    const { src, ...json } = this.request;
    const options = { key: this.key, signal: this.signal };
    if (src) {
      const url = src.startsWith("/") ? this.server + src : src; // the gateway signs a path
      this.video = send(url, options);
      this.report = sendForJson(`${url}&timeline=true`, options);
    } else {
      const url = `${this.server}/v1/${json.sentences || json.glosses ? "gloss" : "text"}-to-video`;
      this.video = send(url, { ...options, json });
      this.report = sendForJson(url, { ...options, json: { ...json, timeline: true } });
    }
    // A clip may fail while it waits its turn, which is when the failure is shown.
    Promise.allSettled([this.video, this.report]);
  }

  abort() {
    this.#controller?.abort();
  }
}

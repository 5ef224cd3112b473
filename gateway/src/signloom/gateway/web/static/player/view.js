import { Controls } from "./controls.js";
import { attach, button, creditNode, element, fill } from "./dom.js";
import { sheet } from "./style.js";
import { Transcript } from "./transcript.js";

const NOTICE = "Machine translation. It can be wrong, and it is no substitute for an interpreter.";
const APPROVED_NOTICE = "Signs from the publisher's phrasebook, performed by a computer.";

/** What the player looks like. It knows nothing of requests. */
export class View {
  video = element("video", { muted: true, playsInline: true, hidden: true, ariaLabel: "The signing" });
  #lastPicture = element("canvas", { hidden: true, ariaHidden: "true" });
  #status = element("p", { role: "status" });
  #progress = element("progress", { ariaLabel: "Video received" });
  #notes = element("p", { className: "small" });
  #credits = element("p", { className: "small credits", part: "credits" });
  #root;
  #retry;
  #message;
  #arriving;
  #signing;
  #notice = element("p", { className: "small", part: "notice" }, NOTICE);

  constructor(root, { onChoose, onChange, onCancel, onRetry }) {
    this.controls = new Controls(this.video, onChange);
    this.transcript = new Transcript(onChoose);
    this.#root = root;
    this.#retry = button("Try again", onRetry, { hidden: true });
    this.#message = element("div", { className: "message" }, this.#status, this.#retry);
    this.#signing = element("div", { className: "signing", hidden: true }, this.controls.node, this.transcript.node, this.#notes);
    this.#arriving = element("div", { className: "arriving", hidden: true }, "Loading", this.#progress, button("Cancel", onCancel));
    const stage = element("div", { className: "stage", part: "stage" }, this.#lastPicture, this.video, this.#message);
    root.adoptedStyleSheets = [sheet];
    root.append(element("div", { className: "player", lang: "en" }, stage, this.#signing, this.#arriving, this.#notice, this.#credits));
    this.video.addEventListener("loadeddata", () => {
      this.#lastPicture.hidden = true;
      this.#say("");
    });
  }

  /** Removes the signing, so that it cannot pass for another text's. */
  clear(message = "", { canRetry = false } = {}) {
    const hadFocus = this.#root.activeElement;
    this.#unload();
    this.#lastPicture.hidden = this.#signing.hidden = this.#arriving.hidden = true;
    this.#credits.replaceChildren();
    this.#say(message, canRetry);
    if (hadFocus && canRetry) this.#retry.focus();
  }

  /** Keeps the signer in view, at rest, until the next caption starts. */
  holdPicture() {
    const { videoWidth: width, videoHeight: height } = this.video;
    if (!width) return;
    Object.assign(this.#lastPicture, { width, height, hidden: false }).getContext("2d").drawImage(this.video, 0, 0);
    this.#unload();
  }

  showLoading() {
    this.#say(this.#lastPicture.hidden ? "Preparing the signing…" : "");
    this.#progress.removeAttribute("value");
    this.#arriving.hidden = false;
  }

  showReport(report) {
    this.transcript.show(report);
    this.#notice.textContent = report.sentences?.every(({ source }) => source === "phrasebook") ? APPROVED_NOTICE : NOTICE;
    this.#notes.textContent = report.notes.join(" ");
    this.#notes.hidden = !report.notes.length;
    fill(this.#credits, report.credits.map(creditNode));
    this.#signing.hidden = this.video.hidden = false;
  }

  showProgress(share) {
    this.#progress.value = share;
  }

  showLoaded() {
    if (this.#arriving.contains(this.#root.activeElement)) this.controls.focus();
    this.#arriving.hidden = true;
  }

  #unload() {
    attach(this.video, "src", null);
    this.video.load();
    this.video.hidden = true;
  }

  #say(message, canRetry = false) {
    this.#status.textContent = message;
    this.#retry.hidden = !canRetry;
    this.#message.classList.toggle("idle", !message);
  }
}

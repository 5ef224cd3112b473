// <signloom-player>: see docs/player.md.
import { Clip } from "./clip.js";
import { startPlaying } from "./dom.js";
import { Failure } from "./http.js";
import { streamInto } from "./stream.js";
import { View } from "./view.js";

// A plain script has no import.meta and a module no currentScript, but a stack trace names either.
const OWN_SERVER = new Error().stack.match(/(https?:\/\/\S+?)\/signloom-player\.js/)?.[1] ?? "";
const REQUEST_ATTRIBUTES = ["text", "src", "spoken", "signed", "options", "server"];
const HIGHLIGHT_LINGERS_MS = 300;
const unplayable = () => new Failure("unplayable", "This browser cannot play the video.");

class SignloomPlayer extends HTMLElement {
  static observedAttributes = [...REQUEST_ATTRIBUTES, "speed", "loop"];

  static {
    for (const name of REQUEST_ATTRIBUTES.filter((name) => name !== "options")) {
      Object.defineProperty(this.prototype, name, {
        get() {
          return this.getAttribute(name) ?? "";
        },
        set(value) {
          this.setAttribute(name, value ?? "");
        },
      });
    }
  }

  #view = new View(this.attachShadow({ mode: "open" }), {
    onChoose: (sign) => this.seek(sign.start_ms),
    onChange: (settings) => {
      Object.assign(this, settings);
      this.#emit("change", { speed: this.speed, loop: this.loop });
    },
    onCancel: () => this.#cancel(),
    onRetry: () => this.retry(),
  });
  #video = this.#view.video;
  #clip; // being loaded or shown
  #queue = [];
  #failed; // `{request, code}`, which "Try again" repeats
  #timeline = [];
  #sign;
  #frame;
  #startsPaused = false;
  #attributesChanged = false;

  constructor() {
    super();
    const video = this.#video;
    for (const name of ["play", "pause"]) video.addEventListener(name, () => this.#emit(name));
    for (const name of ["playing", "timeupdate"]) video.addEventListener(name, () => this.#follow());
    video.addEventListener("ended", () => this.#ended());
    video.addEventListener("error", () => this.#fail(unplayable()));
    this.#applySettings();
  }

  get speed() {
    const speed = Number(this.getAttribute("speed"));
    return speed >= 0.1 && speed <= 4 ? speed : 1;
  }

  set speed(speed) {
    this.setAttribute("speed", speed);
  }

  get loop() {
    return this.hasAttribute("loop");
  }

  set loop(loops) {
    this.toggleAttribute("loop", Boolean(loops));
  }

  /** How many enqueued captions wait their turn. */
  get pending() {
    return this.#queue.length;
  }

  /** Signs `request` in place of all else. It is a text, `{src}`, or the body of a video route. */
  load(request) {
    this.stop();
    this.#startsPaused = this.hasAttribute("paused");
    this.#start(this.#clipFor(request));
  }

  /** Signs `request` after all that came before it. */
  enqueue(request) {
    this.#loadAttributes();
    this.#queue.push(this.#clipFor(request));
    if (!this.#clip || this.#video.ended) this.#advance();
    this.#prepareNext();
  }

  /** Ends the signing and empties the queue. */
  stop() {
    this.#attributesChanged = false;
    for (const clip of this.#queue.splice(0)) clip.abort();
    this.#drop();
    this.#view.clear();
  }

  /** Repeats the request that failed or was cancelled, if there is one. */
  retry() {
    if (this.#failed) this.load(this.#failed.request);
  }

  play() {
    this.#startsPaused = false;
    if (this.#video.src) startPlaying(this.#video);
  }

  pause() {
    this.#startsPaused = true;
    this.#video.pause();
  }

  seek(milliseconds) {
    this.#video.currentTime = milliseconds / 1000;
    this.#follow();
  }

  connectedCallback() {
    addEventListener("online", this.#reconnect);
    this.#loadAttributesSoon();
  }

  disconnectedCallback() {
    removeEventListener("online", this.#reconnect);
    this.stop();
  }

  attributeChangedCallback(name, before, value) {
    if (!REQUEST_ATTRIBUTES.includes(name)) return this.#applySettings();
    if (value === before) return;
    if (name === "text" || name === "src") this.stop();
    this.#loadAttributesSoon();
  }

  /** Several attributes that change together make one request. */
  #loadAttributesSoon() {
    this.#attributesChanged = true;
    queueMicrotask(() => this.#loadAttributes());
  }

  #loadAttributes() {
    const isDue = this.#attributesChanged && this.isConnected && (this.src || this.text.trim());
    this.#attributesChanged = false;
    if (isDue) this.load(this.src ? { src: this.src } : this.text);
  }

  #clipFor(request) {
    const given = typeof request === "string" ? { text: request } : request;
    const options = JSON.parse(this.getAttribute("options") || "{}");
    const whole = { signed: this.signed || "ase", spoken: this.spoken || undefined, ...options, ...given };
    return new Clip(whole, this.server.replace(/\/$/, "") || OWN_SERVER, this.key);
  }

  async #start(clip) {
    this.#drop();
    this.#clip = clip;
    this.#view.showLoading();
    this.#prepareNext();
    clip.fetch();
    const { signal } = clip;
    try {
      const [report, response] = await Promise.all([clip.report, clip.video]);
      signal.throwIfAborted();
      if (!report.timeline.length) throw new Failure("nothing-signed", ["Nothing in this text could be signed.", ...report.notes].join(" "));
      this.#timeline = report.timeline;
      this.#view.showReport(report);
      this.#emit("ready", report);
      signal.throwIfAborted(); // by a listener
      const file = await streamInto(this.#video, response, {
        seconds: report.duration_ms / 1000,
        signal,
        onSource: () => this.#startsPaused || startPlaying(this.#video),
        onProgress: (share) => this.#view.showProgress(share),
      });
      this.#view.showLoaded();
      this.#emit("loaded", file);
    } catch (error) {
      if (!signal.aborted) this.#fail(error instanceof Failure ? error : unplayable());
    }
  }

  /** Fetches the next caption while this one plays. A loop waits until no caption does. */
  #prepareNext() {
    this.#queue[0]?.fetch();
    this.#applySettings();
  }

  #advance() {
    this.#view.holdPicture();
    this.#startsPaused = false;
    this.#start(this.#queue.shift());
  }

  #ended() {
    const clip = this.#clip;
    this.#emit("ended");
    if (this.#clip === clip && this.#queue.length) this.#advance();
  }

  /** Half a video is never left to play: the half that is missing may hold a "not". */
  #fail({ code, message, status }) {
    if (!this.#clip) return;
    const { request } = this.#clip;
    this.#drop();
    this.#failed = { request, code };
    const isFinal = ["nothing-signed", "url-expired"].includes(code) || [413, 422].includes(status);
    this.#view.clear(message, { canRetry: !isFinal });
    this.#emit("error", { code, message, status, request });
    if (!this.#clip && this.#queue.length) this.#advance();
  }

  #cancel() {
    const { request } = this.#clip;
    this.stop();
    this.#failed = { request };
    this.#view.clear("Cancelled.", { canRetry: true });
    this.#emit("cancel");
  }

  #reconnect = () => this.#failed?.code === "unreachable" && this.retry();

  #drop() {
    this.#clip?.abort();
    this.#clip = this.#failed = this.#sign = undefined;
    this.#timeline = [];
  }

  #applySettings() {
    this.#video.defaultPlaybackRate = this.#video.playbackRate = this.speed;
    this.#video.loop = this.loop && !this.#queue.length;
    this.#view.controls.showSettings(this);
  }

  /** Marks the sign at the video's position, at every picture while it plays. */
  #follow() {
    cancelAnimationFrame(this.#frame);
    if (!this.#video.paused) this.#frame = requestAnimationFrame(() => this.#follow());
    const now = this.#video.currentTime * 1000 + 1; // a seek may land a rounding error early
    const last = this.#timeline.findLast((sign) => sign.start_ms <= now);
    const sign = last && now < last.end_ms + HIGHLIGHT_LINGERS_MS ? last : undefined;
    if (sign === this.#sign) return;
    this.#sign = sign;
    this.#view.transcript.highlight(sign);
    this.#emit("sign", sign ?? null);
  }

  #emit(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}

if (!customElements.get("signloom-player")) customElements.define("signloom-player", SignloomPlayer);

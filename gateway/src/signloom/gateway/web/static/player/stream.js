// Plays an MP4 as it arrives. A plain `src` could send no key and no long text, and tell no error or progress.
import { attach, startPlaying } from "./dom.js";
import { lostConnection } from "./http.js";

const Source = globalThis.MediaSource ?? globalThis.ManagedMediaSource;
const HEADER_BYTES = 1024;

/**
 * Shows `response` in `video`, and resolves to the whole file. `onSource()` is called when there is something
 * to play, and `onProgress(share)` as more arrives. Without fragments or a MediaSource, it plays once whole.
 */
export async function streamInto(video, response, { seconds, signal, onSource, onProgress }) {
  const reader = response.body.getReader();
  const chunks = [];
  const read = async () => {
    const { value } = await reader.read().catch(lostConnection);
    signal.throwIfAborted();
    return value && chunks.push(value);
  };
  while (new Blob(chunks).size < HEADER_BYTES && (await read()));
  const type = await streamableType(new Blob(chunks));
  signal.throwIfAborted();

  const feed = type && new Feed(video, type, seconds, signal);
  if (feed) onSource();
  for (let fed = 0; fed < chunks.length || (await read()); fed++) {
    if (await feed?.append(chunks[fed])) onProgress(bufferedUntil(video) / seconds);
  }

  const file = new Blob(chunks, { type: "video/mp4" });
  if (feed) {
    feed.finish(file);
  } else {
    attach(video, "src", file);
    onSource();
  }
  return file;
}

/** The media type of a fragmented MP4 that this browser can be fed, if `file` starts as one. */
async function streamableType(file) {
  const header = String.fromCharCode(...new Uint8Array(await file.slice(0, HEADER_BYTES).arrayBuffer()));
  // The avcC box holds a version, then the H.264 profile, its constraints and the level.
  const profile = header.match(/avcC.(...).*mvex/s)?.[1];
  if (!profile) return;
  const type = `video/mp4; codecs="avc1.${profile.replace(/./gs, (byte) => byte.charCodeAt().toString(16).padStart(2, "0"))}"`;
  return Source?.isTypeSupported(type) ? type : undefined;
}

const bufferedUntil = ({ buffered }) => (buffered.length ? buffered.end(buffered.length - 1) : 0);
const nextEvent = (target, name) => new Promise((resolve) => target.addEventListener(name, resolve, { once: true }));

/** A MediaSource. A browser keeps only so much of one, so the whole file takes over where a part is missing. */
class Feed {
  #source = new Source();
  #isFull = false;
  #video;
  #signal;
  #buffer;

  constructor(video, type, seconds, signal) {
    this.#video = video;
    this.#signal = signal;
    this.#buffer = nextEvent(this.#source, "sourceopen").then(() => {
      this.#source.duration = seconds;
      return this.#source.addSourceBuffer(type);
    });
    video.disableRemotePlayback = true; // or iOS never opens the source
    attach(video, "src", this.#source);
  }

  /** Resolves to whether there was room. */
  async append(chunk) {
    if (this.#isFull) return false;
    const buffer = await this.#buffer;
    try {
      buffer.appendBuffer(chunk);
    } catch (error) {
      if (error.name !== "QuotaExceededError") throw error;
      this.#isFull = true;
      return false;
    }
    await nextEvent(buffer, "updateend");
    this.#signal.throwIfAborted();
    return true;
  }

  finish(file) {
    const video = this.#video;
    if (!this.#isFull) this.#source.endOfStream();
    const handOver = () => {
      const { currentTime, paused, buffered } = video;
      const isHeld = !this.#isFull && buffered.length === 1 && buffered.start(0) <= currentTime + 0.1;
      if (isHeld) return;
      video.removeEventListener("waiting", handOver);
      attach(video, "src", file);
      video.currentTime = currentTime;
      if (!paused) startPlaying(video);
    };
    video.addEventListener("waiting", handOver, { signal: this.#signal });
    handOver();
  }
}

import { button, clockTime, element, fill, startPlaying } from "./dom.js";

const SPEEDS = [0.25, 0.5, 0.75, 1, 1.25, 1.5, 2];

/** Play, position, speed, loop and full screen. They stand below the video, where they hide no hand. */
export class Controls {
  #video;
  #toggle = button("Play", () => this.toggle(), { className: "toggle" });
  #position = element("input", { type: "range", min: 0, step: "any", ariaLabel: "Position" });
  #speed = element("select", { ariaLabel: "Speed" });
  #loop = element("input", { type: "checkbox" });

  /** `onChange` gets `{speed}` or `{loop}`. */
  constructor(video, onChange) {
    this.#video = video;
    const enlarge = () => (video.requestFullscreen ?? video.webkitEnterFullscreen).call(video);
    this.node = element(
      "div",
      { className: "controls", part: "controls" },
      this.#toggle,
      this.#position,
      this.#speed,
      element("label", {}, this.#loop, "Loop"),
      button("", enlarge, { className: "enlarge", ariaLabel: "Full screen", title: "Full screen" }),
    );
    this.#position.oninput = () => (video.currentTime = this.#position.valueAsNumber);
    this.#speed.onchange = () => onChange({ speed: Number(this.#speed.value) });
    this.#loop.onchange = () => onChange({ loop: this.#loop.checked });
    video.onclick = () => this.toggle();
    for (const name of ["play", "pause", "emptied", "timeupdate", "durationchange"]) video.addEventListener(name, () => this.#follow());
  }

  toggle() {
    if (this.#video.paused) startPlaying(this.#video);
    else this.#video.pause();
  }

  focus() {
    this.#toggle.focus();
  }

  showSettings({ speed, loop }) {
    const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);
    if (this.#speed.length !== speeds.length || !SPEEDS.includes(speed)) fill(this.#speed, speeds.map((one) => new Option(`${one}×`, one)));
    this.#speed.value = speed;
    this.#loop.checked = loop;
  }

  #follow() {
    const { paused, currentTime, duration } = this.#video;
    const seconds = Number.isFinite(duration) ? duration : 0;
    this.#toggle.textContent = paused ? "Play" : "Pause";
    Object.assign(this.#position, { max: seconds, value: currentTime, ariaValueText: `${clockTime(currentTime)} of ${clockTime(seconds)}` });
  }
}

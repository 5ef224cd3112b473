// Signs to text.
import { attach, button, clockTime, fill, startPlaying } from "../player/dom.js";
import { Failure, megabytes } from "../player/http.js";
import { ask, task } from "./api.js";
import { record } from "./camera.js";
import { $, chip, describeQuality, fillFacts, reveal, say, sayError } from "./dom.js";
import { bindLanguages, pair, signCount } from "./languages.js";
import { bindPlayer, signRequest } from "./players.js";
import { state, update, watch, watchPanel } from "./state.js";

const LONGEST_RECORDING_SECONDS = 60;
const footage = $("footage");
const status = $("recognize-status");
const player = $("candidate-player");
let discard = new AbortController();
let lastFile;

bindPlayer(player, "recognize");
bindLanguages({ spoken: $("recognize-spoken"), signed: $("recognize-signed"), note: $("recognize-note") });

const loadStatus = task($("video-note"), async (signal) => update({ status: await ask("v1/status", {}, { signal }) }));
watchPanel("recognize", () => [], loadStatus);

const canRead = () => pair().works && signCount(pair().language) > 0;
const readsVideo = () => (state.status?.video_input ?? "ready") === "ready";

watchPanel("recognize", () => [canRead(), readsVideo()], (isReadable, takesVideo) => {
  $("upload").disabled = !isReadable;
  $("record").disabled = !isReadable || !takesVideo;
  $("upload").accept = takesVideo ? "video/*,.pose" : ".pose";
  if (!takesVideo) sayError($("video-note"), `This server reads .pose files, but no video. ${state.status.video_input}`);
});

/** Shows a live stream, a video file, or nothing. */
function showFootage(source) {
  const isLive = source instanceof MediaStream;
  const isShown = isLive || Boolean(source?.type.startsWith("video/"));
  footage.srcObject = isLive ? source : null;
  attach(footage, "src", isShown && !isLive ? source : null);
  footage.controls = !isLive;
  footage.classList.toggle("mirror", isLive);
  footage.hidden = !isShown;
  $("reading-title").textContent = isLive ? "Recording" : (source?.name ?? "");
  $("recording").hidden = !isLive;
  $("reading").hidden = !source;
  $("reading-placeholder").hidden = Boolean(source);
  $("recognized").hidden = $("recognized-details").hidden = true;
  showCandidates([]);
  if (isShown) startPlaying(footage);
  reveal($("reading"));
}

const read = task(status, async (signal, file, signed, spoken) => {
  discard.abort();
  showFootage(file);
  if (!file) return;
  if (!canRead()) throw new Failure("unsupported-pair", "Choose other languages to read this.", 422);
  const limit = state.status?.max_upload_bytes;
  if (file.size > limit) throw new Failure("too-large", `The file has ${megabytes(file.size)}, and the limit is ${megabytes(limit)}.`, 413);
  say(status, "Looking for signs… ", button("Cancel", () => update({ file: undefined })));
  const answer = await ask("v1/sign-to-text", { signed, ...(spoken && { spoken }) }, { file, signal }).finally(() => signal.aborted || say(status));
  showAnswer(answer);
});

const percent = (share) => (share < 0.005 ? "under 1%" : `${Math.round(share * 100)}%`);

/** Lists the readings of a single sign. The chosen one, at first the best, is played for comparison. */
function showCandidates(candidates, signed) {
  const choose = (chosen) => {
    $("candidates").querySelectorAll("button").forEach((node, at) => (node.ariaCurrent = at === chosen ? "true" : null));
    player.load(signRequest(signed, candidates[chosen]));
  };
  player.stop();
  fill($("candidates"), candidates.map(({ gloss, confidence }, at) => chip(gloss, percent(confidence), () => choose(at))));
  $("look-up").hidden = !candidates.length;
  if (candidates.length) choose(0);
}

function showAnswer({ text, spoken, signed, signs, candidates, method, reason, notes, quality }) {
  Object.assign($("recognized"), { textContent: text || "No sign was made out.", lang: (text && spoken) || "en", hidden: false });
  const chips = signs.map((sign) => {
    const title = sign.alternatives.map(({ gloss }) => gloss).join(", ");
    const seek = () => {
      footage.currentTime = sign.start_ms / 1000;
      reveal($("reading"));
    };
    return chip(sign.gloss ?? "not understood", sign.gloss && percent(sign.confidence), seek, { title });
  });
  fill($("recognized-signs"), chips);
  const wording = method === "words" ? "one word for each sign, in signing order" : `written by a model (${method})`;
  fillFacts($("recognized-facts"), { Why: reason, Text: text && wording, Notes: notes.join("\n"), Quality: describeQuality(quality) });
  $("recognized-details").hidden = false;
  showCandidates(candidates, signed);
  reveal($("reading"));
}

watchPanel("recognize", () => [state.file, pair().signed, pair().spoken], (file, ...languages) => {
  // With no file, a change of language leaves the camera and an unsent recording alone.
  if (file || lastFile) read(file, ...languages);
  lastFile = file;
});

$("upload").onchange = ({ target }) => {
  const [file] = target.files;
  target.value = ""; // or choosing the same file again would be no change
  if (file) update({ file });
};

$("record").onclick = async () => {
  update({ file: undefined });
  discard.abort();
  const { signal: discardSignal } = (discard = new AbortController());
  const stop = new AbortController();
  $("stop").onclick = () => stop.abort();
  const onLive = (stream) => {
    say(status);
    say($("video-note"));
    showFootage(stream);
    $("stop").focus();
  };
  try {
    const file = await record({ seconds: LONGEST_RECORDING_SECONDS, stopSignal: stop.signal, discardSignal, onLive });
    if (file && stop.signal.aborted) update({ file });
    else if (file) offer(file);
    else if (footage.srcObject && !footage.srcObject.active) showFootage();
  } catch {
    sayError($("video-note"), "The camera cannot be used. Allow it, on HTTPS or localhost, and close other programs that use it.");
  }
};

/** A recording that ended by itself is sent only when the visitor says so. */
function offer(file) {
  showFootage(file);
  say(status, "The camera has stopped. ", button("Translate this recording", () => update({ file })));
}

footage.ontimeupdate = () => ($("recorded-time").textContent = `${clockTime(footage.currentTime)} of ${clockTime(LONGEST_RECORDING_SECONDS)}`);
$("discard").onclick = () => discard.abort();
addEventListener("pagehide", () => discard.abort());
watch(() => [state.panel], () => {
  discard.abort();
  footage.pause();
});

// The rating page. The server holds every rating, so a link resumes on any device.
const byId = (id) => document.getElementById(id);
const [video, slider, comment] = ["video", "score", "comment"].map(byId);

let study;
let position; // items.length is the closing message
let draft; // the judgement of the item in view; its score is null until the rater gives one
let shownAt;
let saving = Promise.resolve(true);

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function show(wanted) {
  position = wanted;
  const { items, labels } = study;
  const item = items[position];
  byId("item").hidden = byId("next").hidden = !item;
  byId("finished").hidden = Boolean(item);
  byId("back").disabled = position === 0;
  byId("problem").textContent = byId("progress").textContent = "";
  if (!item) {
    video.pause();
    byId("finished").focus();
    return;
  }
  const part = items.filter((other) => other.part === item.part);
  const place = { sentence: part.indexOf(item) + 1, sentences: part.length, part: item.part + 1, parts: items.at(-1).part + 1 };
  byId("progress").textContent = labels.progress.replace(/\{(\w+)\}/g, (_, name) => place[name]);
  const textOf = (one) => one.source ?? one.translation;
  byId("before").textContent = part.slice(0, place.sentence - 1).slice(-2).map(textOf).join(" ");
  byId("text").textContent = textOf(item) || "—";

  draft = structuredClone(item.judgement) ?? { score: null, marks: [], comment: "", seconds: 0 };
  shownAt = performance.now() - 1000 * draft.seconds;
  comment.value = draft.comment;
  showScore();
  showMarks();
  video.src = `items/${position}/video`;
  replay();
  slider.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function showScore() {
  const text = draft.score === null ? study.labels.not_rated : `${draft.score} / 100`;
  slider.value = draft.score ?? 50;
  slider.classList.toggle("unset", draft.score === null);
  slider.setAttribute("aria-valuetext", text);
  byId("value").textContent = text;
}

function showMarks() {
  byId("marks").replaceChildren(...draft.marks.map((ms) => {
    const time = `${(ms / 1000).toFixed(1)} s`;
    const button = element("button", { type: "button", textContent: `${time} ✕` });
    button.ariaLabel = `${study.labels.marked}: ${time}. ${study.labels.remove}`;
    button.onclick = () => {
      setMarks(draft.marks.filter((other) => other !== ms));
      byId("mark").focus();
    };
    const row = element("li");
    row.append(button);
    return row;
  }));
}

function setScore(score) {
  draft.score = score;
  showScore();
}

function setMarks(marks) {
  draft.marks = [...new Set(marks)].sort((a, b) => a - b).slice(0, 200);
  showMarks();
  save();
}

// A mark is a moment of the video. A list of glosses to choose from would give our own systems away.
function mark() {
  setMarks([...draft.marks, Math.round(1000 * video.currentTime)]);
}

function replay() {
  video.currentTime = 0;
  video.play().catch(() => {}); // where autoplay is off, the video's own button starts it
}

// Saves go one after another, so that the last change wins. Resolves to whether the server has the draft.
function save() {
  const item = study.items[position];
  if (!item || draft.score === null) return Promise.resolve(true);
  const judgement = { ...draft, comment: comment.value.toWellFormed(), seconds: (performance.now() - shownAt) / 1000 };
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(judgement) };
  const url = `items/${position}`;
  saving = saving.then(async () => {
    const answer = await fetch(url, { ...request, keepalive: true, signal: AbortSignal.timeout(30_000) }).catch(() => null);
    if (answer?.ok) item.judgement = judgement;
    const problem = answer?.status === 404 ? study.labels.bad_link : study.labels.not_saved;
    byId("problem").textContent = answer?.ok ? "" : problem;
    return Boolean(answer?.ok);
  });
  return saving;
}

async function go(step) {
  const from = position;
  if (step > 0 && draft.score === null) {
    byId("problem").textContent = study.labels.rate_first;
    slider.focus();
  } else if ((await save()) && position === from) {
    show(from + step);
  }
}

function onKey(event) {
  if (!study.items[position] || event.target === comment || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  if (/^[0-6]$/.test(key)) {
    setScore(Math.round((100 * key) / 6));
    save();
  } else if (key === "r") replay();
  else if (key === "m") mark();
  else if (key === "enter" && event.target === slider) go(1);
  else return;
  event.preventDefault();
}

function start() {
  const { labels, items } = study;
  document.documentElement.lang = study.language;
  document.title = labels.title;
  for (const node of document.querySelectorAll("[data-label]")) node.textContent = labels[node.dataset.label];
  const fromSigning = items[0].source === null;
  byId("item").classList.toggle("from-signing", fromSigning);
  document.querySelector("#signed h2").textContent = fromSigning ? labels.source : labels.translation;
  document.querySelector("#written h2").textContent = fromSigning ? labels.translation : labels.source;
  byId("levels").append(...study.levels.flatMap((text, index) => [
    element("dt", { textContent: 2 * index }), element("dd", { textContent: text }),
  ]));
  const resumeAt = items.findIndex((item) => !item.judgement);
  if (study.has_instructions) {
    Object.assign(byId("instructions"), { hidden: false, open: resumeAt === 0 });
    document.querySelector("#instructions video").src = "instructions";
  }

  slider.oninput = () => setScore(slider.valueAsNumber);
  // A tap on the hidden thumb moves nothing, and is a rating all the same.
  slider.onpointerup = ({ offsetX }) => {
    if (draft.score !== null) return;
    setScore(Math.round(100 * Math.min(Math.max(offsetX / slider.clientWidth, 0), 1)));
    save();
  };
  slider.onchange = comment.onchange = save;
  byId("speed").onchange = ({ target }) => (video.playbackRate = video.defaultPlaybackRate = Number(target.value));
  byId("replay").onclick = replay;
  byId("mark").onclick = mark;
  byId("back").onclick = () => go(-1);
  byId("item").onsubmit = (event) => {
    event.preventDefault();
    go(1);
  };
  addEventListener("keydown", onKey);
  byId("steps").hidden = false;
  show(resumeAt < 0 ? items.length : resumeAt);
}

try {
  const answer = await fetch("items");
  study = await answer.json();
  if (!answer.ok) throw new Error(study.message);
  start();
} catch (error) {
  byId("problem").textContent = error.message;
}

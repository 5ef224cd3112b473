// The draft as a phrasebook row: its gloss line, saving, downloading, and the rows that are near it.
import { attach, button, element, fill } from "../player/dom.js";
import { ask, post, task } from "../page/api.js";
import { $, say, sayError } from "../page/dom.js";
import { state } from "../page/state.js";
import { rowSentence, rowText, withLine, withSignsOf } from "./draft.js";
import { change, languages, watchDraft } from "./session.js";

const NEAR_ROWS = 3;
const status = $("edit-save-status");
let seenRevision = ""; // of the row that was last opened or saved here

const inPlainWords = (text) => text.replace(/\{\s*\w+\s*:\s*([^}\s]+)\s*\}/g, "[any $1]");

const convert = (given, signal) => post("v1/gloss-lines", { ...languages(), ...given }, signal);
const readLine = async (line, signal) => (await convert({ lines: [line] }, signal)).sentences[0];
const lineOf = async (draft, signal) => (await convert({ sentences: [rowSentence(draft)] }, signal)).lines[0];
const nearRows = async (near, signal) => (await ask("v1/phrasebook", { ...languages(), near, limit: NEAR_ROWS }, { signal })).rows;

async function currentRow(signal) {
  const { draft } = state;
  const line = await lineOf(draft, signal);
  // Without a full stop, a statement would take the question mark of its text.
  const glosses = draft.type === "statement" && draft.text.includes("?") ? `${line} .` : line;
  const today = new Date().toLocaleDateString("sv"); // as 2025-12-31
  return { text: rowText(draft), glosses, approved_by: $("edit-approver").value.trim(), approved_on: today };
}

const showLine = task($("edit-line-status"), async (signal, draft) => ($("edit-line").value = await lineOf(draft, signal)));
$("edit-line").onchange = task($("edit-line-status"), async (signal) => change(withLine(state.draft, await readLine($("edit-line").value, signal))));

watchDraft((draft) => {
  $("edit-text").textContent = inPlainWords(rowText(draft));
  say(status);
  showLine(draft);
});

const save = task(status, async (signal, revision) => {
  const row = await currentRow(signal);
  try {
    const saved = await post("v1/phrasebook/save", { ...languages(), ...row, revision }, signal);
    seenRevision = saved.row.revision;
    say(status, ["Saved. This sentence is signed this way from now on.", ...saved.warnings].join("\n"));
  } catch (error) {
    if (error.status === 403) $("key-form").hidden = false;
    if (error.code !== "edit-conflict") throw error;
    const [theirs] = await nearRows(row.text, signal);
    sayError(status, `The phrasebook already has this sentence: ${describe(theirs)}\n`, button("Replace it with mine", () => save(theirs.revision)));
  }
});

$("edit-save").onsubmit = (event) => {
  event.preventDefault();
  save(seenRevision);
};

const rowLink = element("a", { download: "phrasebook-row.csv" });
$("edit-download").onclick = task(status, async (signal) => {
  const row = await currentRow(signal);
  // An apostrophe keeps a spreadsheet from running a cell as a formula.
  const cell = (text) => `"${text.replace(/^(?=\s*[=+\-@'])/, "'").replaceAll('"', '""')}"`;
  const lines = [Object.keys(row), Object.values(row)].map((cells) => `${cells.map(cell).join(",")}\r\n`);
  attach(rowLink, "href", new Blob(["\ufeff", ...lines], { type: "text/csv" }));
  rowLink.click();
});

const describe = ({ glosses, approved_by }) => glosses + (approved_by && ` (approved by ${approved_by})`);

const start = task($("edit-near-status"), async (signal, row, isOwn) => {
  const sentence = await readLine(row.glosses, signal);
  if (isOwn) seenRevision = row.revision;
  change(isOwn ? withLine({ text: row.text, signs: [] }, sentence) : withSignsOf(state.draft, sentence), 0);
});

/** Offers the rows that are like `text` as a start. A visitor, who may not read them, is offered none. */
export const showNearRows = task($("edit-near-status"), async (signal, text) => {
  $("edit-near").hidden = true;
  const rows = (await nearRows(text, signal).catch(() => [])).filter(({ glosses }) => !glosses.includes("\n"));
  const actions = (row) => element("div", { className: "row" }, button("Start from its signs", () => start(row, false)), button("Change that row", () => start(row, true)));
  const item = (row) => element("li", { className: "stack" }, element("p", {}, inPlainWords(row.text)), element("p", { className: "hint" }, describe(row), row.problem && ` ${row.problem}`), actions(row));
  if (signal.aborted) return;
  fill($("edit-near-rows"), rows.map(item));
  $("edit-near").hidden = !rows.length;
});

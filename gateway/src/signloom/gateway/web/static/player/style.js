// A constructed sheet passes any page's Content-Security-Policy. Text takes the page's own colour and font.
export const sheet = new CSSStyleSheet();
sheet.replaceSync(`
:host { display: block; max-width: 32rem; }
:host([hidden]), [hidden] { display: none !important; }
* { box-sizing: border-box; }
:focus-visible { outline: 3px solid var(--signloom-accent, Highlight); outline-offset: 1px; }
a { color: inherit; }
p { margin: 0; }
.player, .signing { display: grid; grid-template-columns: minmax(0, 1fr); gap: .5em; }
.small { font-size: .85em; }

.stage { position: relative; width: min(100%, 56svh); aspect-ratio: 1; margin-inline: auto; border-radius: .5em; overflow: hidden; background: #8882; }
.stage > * { position: absolute; inset: 0; width: 100%; height: 100%; object-fit: contain; }
.message { display: grid; place-content: center; justify-items: center; gap: .75em; padding: 1em; text-align: center; overflow-wrap: anywhere; }
.message.idle { pointer-events: none; }

button, select { min-height: 2.5em; padding: 0 .6em; border: 1px solid #888; border-radius: .5em; background: none; color: inherit; font: inherit; cursor: pointer; }
option { background: Canvas; color: CanvasText; }
input, progress { accent-color: var(--signloom-accent, auto); }
.controls, .arriving { display: flex; flex-wrap: wrap; align-items: center; gap: .5em; font-size: .9em; }
.controls label { display: flex; align-items: center; gap: .3em; min-height: 2.5em; }
input[type=checkbox] { width: 1.25em; height: 1.25em; margin: 0; }
input[type=range], progress { flex: 1 1 2em; width: 0; min-height: 1.75em; margin: 0; }
.toggle { width: 4.2em; padding: 0; font-weight: 600; }
.enlarge { display: grid; place-items: center; width: 2.5em; padding: 0; }
.enlarge::before {
  content: ""; width: 1.1em; height: 1.1em; border: 2px solid;
  clip-path: polygon(0 0, 35% 0, 35% 100%, 65% 100%, 65% 0, 100% 0, 100% 35%, 0 35%, 0 65%, 100% 65%, 100% 100%, 0 100%);
}
.arriving { animation: appear .5s step-end; }
@keyframes appear { from { position: absolute; visibility: hidden; } }

.text { position: relative; max-height: 5em; padding: .2em; overflow-y: auto; font-size: 1.25em; line-height: 1.5; white-space: pre-wrap; overflow-wrap: anywhere; }
.text button { min-height: 0; margin: 0 -.12em; padding: 0 .12em; border: 0; border-radius: .25em; text-align: inherit; }
.text button:hover { background: #8884; }
.text button[aria-current] { background: var(--signloom-highlight, #ffe07a); color: #1b2626; }
@media (forced-colors: active) { .text button[aria-current] { outline: 2px solid; } }
.spelled { text-decoration: underline dotted; text-underline-offset: .25em; }
.missing { text-decoration: line-through; }
.unsigned { opacity: .7; }
.legend { display: flex; gap: 1em; padding: 0 .3em; }
.credits > * + *::before { content: "; "; }
.credits:not(:empty)::before { content: "Signs: "; }
`);

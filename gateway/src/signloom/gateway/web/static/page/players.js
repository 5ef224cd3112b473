import { apiKey, askForKey } from "./api.js";
import { state, update, watch } from "./state.js";

/** Ties a panel's player to the state: its speed and loop, and a pause when the panel is left. */
export function bindPlayer(player, panel) {
  player.key = apiKey();
  player.addEventListener("change", ({ detail }) => update({ speed: String(detail.speed), loop: detail.loop ? "on" : "off" }));
  player.addEventListener("error", ({ detail }) => detail.status === 401 && askForKey(detail));
  watch(
    () => [state.speed, state.loop],
    (speed, loop) => Object.assign(player, { speed, loop: loop === "on" }),
  );
  watch(
    () => [state.panel === panel],
    (isShown) => {
      player.toggleAttribute("paused", !isShown);
      if (isShown) player.play();
      else player.pause();
    },
  );
}

/** The request that performs one lexicon entry. */
export const signRequest = (signed, { gloss, entry }) => ({ signed, sentences: [{ glosses: [{ gloss, entry }] }] });

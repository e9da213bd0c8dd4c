// The score, the five picks, the terms of the match, and the program's mind.

import { chart } from "../../../emu/web/page/cards.js";
import { button, byId, element, setPressed } from "../../../emu/web/page/dom.js";
import { showScreen } from "../../../emu/web/page/screen.js";

/** @import {Python} from "../../../emu/web/page/python.js" */
/** @import {Bar} from "./types.js" */

/** @param {Python} python */
export function setUpPlay(python) {
  byId("picks").append(...[..."12345"].map((pick) => button(pick, () => python.call("key", pick, false))));

  python.on("match", (match) => {
    byId("table").hidden = !match;
    if (!match) return;
    byId("your-score").textContent = String(match.scores[0]);
    byId("its-score").textContent = String(match.scores[1]);
    byId("round").textContent = match.heading.words;
    byId("match-title").textContent = match.title;
    Object.assign(byId("story"), { textContent: match.story.words, className: match.story.tone });
    byId("lead").replaceChildren(
      chart(match.leads, Math.min(match.rounds, Math.max(match.leads.length, 40))),
    );
  });

  byId("reveal-mind").onclick = () => python.call("game.toggle_reveal");
  python.on("mind", ({ reveal, rows }) => {
    byId("mind-section").hidden = !rows;
    setPressed(byId("reveal-mind"), reveal);
    byId("mind").replaceChildren(
      ...(rows ?? []).map((row) => (typeof row === "string" ? element("p", {}, row) : bar(row))),
    );
  });

  setUpTerms(python);
}

/** @param {Bar} row */
function bar({ label, fraction, text, lit }) {
  const meter = element("i");
  meter.style.setProperty("--filled", `${100 * fraction}%`);
  const className = lit ? "bar lit" : "bar";
  return element("p", { className }, element("span", {}, label), meter, element("span", {}, text));
}

/** A change to the terms starts a new game. @param {Python} python */
function setUpTerms(python) {
  const opponent = byId("opponent", HTMLSelectElement);
  const rounds = byId("rounds", HTMLSelectElement);
  const variant = byId("variant", HTMLInputElement);

  opponent.onchange = () => python.call("game.change", { opponent: opponent.value || null });
  rounds.onchange = () => python.call("game.change", { rounds: Number(rounds.value) });
  variant.onchange = () => python.call("game.change", { variant: variant.checked });
  byId("new-game").onclick = () => {
    python.call("game.change", {});
    showScreen();
  };

  python.on("offer", ({ rules, opponents, lengths }) => {
    byId("rules").textContent = rules.map(({ words }) => words).join(" ");
    opponent.replaceChildren(
      ...opponents.map((each) => new Option(`${each.title}: ${each.summary}`, each.player ?? "")),
    );
    rounds.replaceChildren(...lengths.map((length) => new Option(String(length))));
  });
  python.on("terms", (terms) => {
    opponent.value = terms.opponent ?? "";
    rounds.value = String(terms.rounds);
    Object.assign(variant, { checked: terms.variant, disabled: terms.opponent !== null });
  });
}

// The score, the five picks, the terms of the match, and the program's mind.

import { chart } from "../../../emu/web/page/cards.js";
import { button, byId, dated, element, faint, setPressed } from "../../../emu/web/page/dom.js";
import { showScreen } from "../../../emu/web/page/screen.js";

/** @import {Python} from "../../../emu/web/page/python.js" */
/** @import {Bar, Recorded} from "./types.js" */

/** @param {Python} python */
export function setUpPlay(python) {
  byId("picks").append(...[..."12345"].map((pick) => button(pick, () => python.call("key", pick, false))));

  python.on("match", (match) => {
    byId("table").hidden = !match;
    if (!match) return;
    byId("take-back", HTMLButtonElement).disabled = match.played === 0;
    byId("your-score").textContent = String(match.scores[0]);
    byId("its-score").textContent = String(match.scores[1]);
    byId("round").textContent = match.heading.words;
    byId("match-title").textContent = match.title;
    Object.assign(byId("story"), { textContent: match.story.words, className: match.story.tone });
    byId("lead").replaceChildren(
      chart(match.leads, Math.min(match.rounds, Math.max(match.leads.length, 40))),
    );
  });

  byId("take-back").onclick = () =>
    python.call(`${document.body.dataset.tab === "learn" ? "learning" : "game"}.take_back`);
  byId("edit-listing").onclick = () => python.call("edit", "undercut", "mine.bas", 1120);
  byId("reveal-mind").onclick = () => python.call("game.toggle_reveal");
  python.on("mind", ({ reveal, rows }) => {
    byId("mind-section").hidden = !rows;
    setPressed(byId("reveal-mind"), reveal);
    const words = (rows ?? []).filter((row) => typeof row === "string");
    byId("mind-words").replaceChildren(...words.map((row) => element("p", {}, row)));
    byId("mind-bars").replaceChildren(...(rows ?? []).filter((row) => typeof row !== "string").map(bar));
  });

  setUpTerms(python);
  setUpRecord(python);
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

  opponent.onchange = () => python.call("game.change", { opponent: opponent.value });
  rounds.onchange = () => python.call("game.change", { rounds: Number(rounds.value) });
  byId("new-game").onclick = () => {
    python.call("game.change", {});
    showScreen();
  };

  python.on("offer", ({ rules, opponents, lengths }) => {
    byId("rules").textContent = rules.map(({ words }) => words).join(" ");
    const chosen = opponent.value;
    opponent.replaceChildren(
      ...opponents.map((each) => new Option(`${each.title}: ${each.summary}`, each.name)),
    );
    opponent.value = chosen;
    rounds.replaceChildren(...lengths.map((length) => new Option(String(length))));
  });
  python.on("terms", (terms) => {
    opponent.value = terms.opponent;
    rounds.value = String(terms.rounds);
  });
}

/** @param {Python} python */
function setUpRecord(python) {
  /** @param {string} heading @param {Recorded[]} matches */
  function list(heading, matches) {
    const items = matches.map(({ words: [terms, lead], entry }) => {
      const isFinished = entry.moves.length === entry.rounds;
      const name = isFinished ? terms : button(terms, () => python.call("game.take_up", entry));
      return element("li", {}, name, faint(`${lead}, ${dated(entry.when)}`));
    });
    return items.length ? [element("h3", {}, heading), element("ul", { className: "items" }, ...items)] : [];
  }

  python.on("record", ({ to_beat, best, latest, left }) => {
    byId("to-beat").textContent = to_beat === null ? "" : `the lead to beat is ${to_beat}`;
    const lists = [
      ...list("To finish", left),
      ...list("Your best leads", best),
      ...list("The latest", latest),
    ];
    byId("record").replaceChildren(...(lists.length ? lists : ["You have not finished a match yet."]));
  });
}

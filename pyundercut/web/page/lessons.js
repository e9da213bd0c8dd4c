// Shows a lesson, with its answers shut away, and keeps the reader's place in it.

import { button, byId, element } from "../../../emu/web/page/dom.js";
import { setUpSteps } from "./steps.js";

/** @import {Python} from "../../../emu/web/page/python.js" */
/** @import {Lesson, Parts} from "./types.js" */

/** @param {Python} python */
export function setUpLessons(python) {
  const chooser = byId("lessons", HTMLSelectElement);
  const article = byId("lesson");
  const step = setUpSteps(python);
  const place = keepPlace(article);
  /** Each is made once, so that its ticks and open answers stay. @type {HTMLElement[][]} */
  let pages = [];

  /** @param {Parts} parts */
  const drawn = (parts) =>
    parts.flatMap((part) => (typeof part === "string" ? prose(part) : [step(part.label, part.step)]));
  /** @param {string} summary @param {HTMLElement[]} blocks */
  const shut = (summary, ...blocks) => element("details", {}, element("summary", {}, summary), ...blocks);

  /** @param {Lesson} lesson */
  function page(lesson) {
    const { parts, exercises, notes } = lesson;
    if (exercises.length === 0) return drawn(parts);
    const items = exercises.map(({ question, answer }) =>
      element("li", {}, ...prose(question), shut("Show the answer", ...drawn(answer))),
    );
    const printing = button("Print the pupils' sheet", () => printSheet(lesson));
    return [
      ...drawn(parts),
      element("h2", {}, "Exercises"),
      element("ol", {}, ...items),
      shut("For the teacher", printing, ...drawn(notes)),
    ];
  }

  chooser.onchange = () => python.call("learning.choose", chooser.selectedIndex);
  python.on("lessons", (lessons) => {
    pages = lessons.map(page);
    chooser.replaceChildren(...lessons.map(({ title }) => new Option(title)));
  });
  python.on("lesson", ({ number, part }) => {
    chooser.selectedIndex = number;
    article.replaceChildren(...pages[number]);
    place.turnTo(number, part ? pages[number].findIndex((block) => block.dataset.heading === part) : -1);
  });
  // The Apple has no such keys, so they can turn the lesson's pages while it has the keyboard.
  byId("screen").addEventListener("keydown", (event) => {
    const direction = { PageUp: -1, PageDown: 1 }[event.key];
    if (!direction || byId("learn").hidden) return;
    event.preventDefault();
    article.scrollBy(0, 0.8 * direction * article.clientHeight);
  });
}

/**
 * Keep the same paragraph at the top through a change of width, of tab or of lesson, and a reload.
 * @param {HTMLElement} article
 */
function keepPlace(article) {
  /** For each lesson, the number of the block at the top, and how much of it has gone by. @type {Record<number, number>} */
  const places = history.state?.places ?? {};
  const blocks = () => /** @type {HTMLElement[]} */ ([...article.children]);
  let lesson = 0;
  let width = 0;

  function restore() {
    const place = places[lesson] ?? 0;
    const block = blocks()[Math.floor(place)];
    if (block) article.scrollTop = block.offsetTop + (place % 1) * block.offsetHeight;
    width = article.clientWidth;
  }

  article.onscroll = () => {
    const number = blocks().findIndex((block) => block.offsetTop + block.offsetHeight > article.scrollTop);
    if (number < 0 || article.clientWidth !== width) return;
    const { offsetTop, offsetHeight } = blocks()[number];
    places[lesson] = number + Math.max(article.scrollTop - offsetTop, 0) / offsetHeight;
  };
  new ResizeObserver(() => {
    if (article.clientWidth === width) return;
    restore();
    article.querySelector(".step.latest")?.scrollIntoView({ block: "nearest" });
  }).observe(article);
  window.addEventListener("beforeunload", () => history.replaceState({ places }, ""));
  document.addEventListener("visibilitychange", () => history.replaceState({ places }, ""));

  return {
    /** @param {number} number @param {number} block Or -1, for where the reader last was. */
    turnTo(number, block) {
      lesson = number;
      if (block >= 0) places[lesson] = block;
      restore();
    },
  };
}

/** @param {Lesson} lesson */
function printSheet({ title, sheet, exercises }) {
  const questions = exercises.map(({ question }) => element("li", {}, ...prose(question)));
  const heading = [element("h1", {}, title), element("p", {}, "Name:")];
  const blocks = [
    ...heading,
    ...prose(sheet),
    element("h2", {}, "Exercises"),
    element("ol", {}, ...questions),
  ];
  const paper = document.body.appendChild(element("div", { className: "paper" }, ...blocks));
  window.addEventListener("afterprint", () => paper.remove(), { once: true });
  print();
}

/** This is the only HTML that the page takes from Python, and no user's text can reach it. @param {string} innerHTML */
function prose(innerHTML) {
  const block = element("div", { innerHTML });
  for (const wide of block.querySelectorAll("pre, table")) wide.setAttribute("tabindex", "0"); // so that keys scroll it
  return /** @type {HTMLElement[]} */ ([...block.children]);
}

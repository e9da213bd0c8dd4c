// Undercut's page is the Apple's, with the game and the lessons added.

import startApple from "../../../emu/web/page/main.js";
import { setUpLessons } from "./lessons.js";
import { setUpPlay } from "./play.js";

/** @param {import("../../../emu/web/page/types.js").Bundle} bundle */
export default function main(bundle) {
  return startApple(bundle, [setUpPlay, setUpLessons]);
}

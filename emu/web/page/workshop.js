// The Program tab around the editor: running, files, demos, the disk and the ROM.

import { button, byId, dated, download, element, faint, toBase64 } from "./dom.js";
import { showScreen } from "./screen.js";

/** @import {Python} from "./python.js" */

const LARGEST_FILE = 40 * 2 ** 20; // a little more than the largest disk

/** @param {Python} python */
export function setUpWorkshop(python) {
  const seed = byId("seed", HTMLInputElement);
  const lowerCase = byId("lower-case", HTMLInputElement);

  /** Make something happen on the Apple, and hand it the keyboard. @param {string} method @param {unknown[]} values */
  function act(method, ...values) {
    python.call(`workshop.${method}`, ...values);
    showScreen();
  }

  byId("run").onclick = () => act("run", seed.value);
  byId("stop").onclick = () => act("stop");
  byId("blank-disk").onclick = () => act("insert_blank");
  byId("eject").onclick = () => act("eject");
  byId("remove-rom").onclick = () => act("remove_rom");
  byId("download").onclick = async () => download(await python.call("workshop.program_file"));
  byId("download-disk").onclick = async () => download(await python.call("workshop.work.drive.file"));
  lowerCase.onchange = () => python.call("workshop.set_lower_case", lowerCase.checked);
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || byId("program").hidden) return;
    event.preventDefault();
    byId("run").click();
  });

  python.on("workshop", ({ name, lower_case, rom }) => {
    byId("program-name").textContent = name;
    byId("rom-name").textContent = rom;
    byId("remove-rom").hidden = !rom;
    lowerCase.checked = lower_case;
  });
  python.on("seed", (given) => (seed.value = given));

  python.on("demos", (demos) => {
    const items = demos.map(({ name, title, summary }) =>
      item(
        button(title, () => act("open_demo", name)),
        summary,
      ),
    );
    byId("demos").replaceChildren(...items);
  });

  python.on("disk", (disk) => {
    byId("disk-name").textContent = disk?.name ?? "none in the drive";
    byId("disk-words").textContent = disk
      ? "At the ] prompt, type SAVE NAME, LOAD NAME or CATALOG."
      : "Insert a blank disk to SAVE to, or open a disk image.";
    byId("download-disk").hidden = byId("eject").hidden = !disk;
    const files = (disk?.files ?? []).map(({ name, type, runs }) =>
      item(runs ? button(name, () => act("boot", name), { title: "Run it" }) : name, type),
    );
    byId("catalog").replaceChildren(...files);
  });

  /** @param {string | null} name Null is the program in the editor. */
  function rename(name) {
    const old = name ?? byId("program-name").textContent;
    const typed = prompt(`A new name for ${old}`, old);
    if (typed !== null) python.call("workshop.work.rename", name, typed);
  }

  byId("rename").onclick = () => rename(null);
  python.on("work", (work) => {
    const items = work.map(({ name, kind, changed }) => {
      const forget = () =>
        confirm(`Delete ${name}? This cannot be undone.`) && python.call("workshop.delete", name);
      const row = item(
        button(name, () => act("open_kept", name)),
        changed ? `${kind}, ${dated(changed)}` : kind,
      );
      row.append(
        button("Rename", () => rename(name), { ariaLabel: `Rename ${name}`, className: "quiet" }),
        button("Delete", forget, { ariaLabel: `Delete ${name}`, className: "quiet" }),
      );
      return row;
    });
    byId("work").replaceChildren(...items);
    byId("work-count").textContent = `${work.length || "no"} ${work.length === 1 ? "file" : "files"}`;
  });

  setUpOpening(python);
}

/** @param {Node | string} first @param {string} detail */
function item(first, detail) {
  return element("li", {}, first, faint(detail));
}

/** @param {Python} python */
function setUpOpening(python) {
  const chooser = byId("file", HTMLInputElement);

  /** @param {File[]} files */
  async function open(files) {
    const huge = files.find(({ size }) => size > LARGEST_FILE);
    if (huge)
      return python.call("tell", `${huge.name} is over 40 MB, which is more than any listing, disk or ROM.`);
    const reading = Promise.all(files.map(async (file) => [file.name, await toBase64(file)]));
    const contents = await reading.catch(() => undefined);
    if (!contents)
      return python.call("tell", "That could not be read. If it is a folder, choose the files in it.");
    python.call("open", contents);
    showScreen();
  }

  byId("open").onclick = () => chooser.click();
  chooser.onchange = () => {
    if (chooser.files?.length) open([...chooser.files]);
    chooser.value = "";
  };
  // These listen on the way down, ahead of the editor, which would insert a file's bytes as text.
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    const listener = (/** @type {DragEvent} */ event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") open([...event.dataTransfer.files]);
    };
    window.addEventListener(type, listener, { capture: true });
  }
}

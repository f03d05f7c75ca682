// The deck panel: the list as pasted or dropped, and how it was read.

import { cardList } from "./cards.js";
import { group, select, text } from "./controls/fields.js";
import { button, el, fill, toast } from "./dom.js";
import { leaveExample } from "./example.js";
import { goToField, withControls } from "./messages.js";
import { call } from "./server.js";
import { flags, get, hasDeck, set, startDeck, state } from "./state.js";

const LARGEST_FILE = 1_000_000;

function setList(list, typing) {
  leaveExample(list);
  state.newList = true;
  set({ deck: list }, typing);
}

/** The server decodes the bytes, so that a file reads here as it does on the command line. */
async function openFile(file) {
  if (file.size > LARGEST_FILE) return toast(`${file.name} is too large to be a deck list.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const reply = await call("file", { name: file.name, content });
  if (reply.error) toast(reply.error.message);
  else setList(reply.text.replace(/\r\n?/g, "\n"));
}

const takesDeck = () => !document.getElementById("work").hidden && hasDeck();
const inField = (event) => event.target.closest?.("textarea, input[type=text]");

addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dropping", takesDeck());
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  if (takesDeck()) replaceList(() => openFile(file));
});
addEventListener("paste", (event) => {
  const list = event.clipboardData.getData("text").replace(/\r\n?/g, "\n");
  if (takesDeck() && !inField(event) && list.trim()) replaceList(() => setList(list));
});

/** A whole new list gets its own history entry, so that Back undoes a stray paste. */
function replaceList(replace) {
  history.pushState(history.state, "", location.href);
  replace();
}

function games() {
  const guessed = !get("game") && state.deck?.game;
  return [
    [
      "",
      guessed ? `${guessed.name} (guessed)` : get("game") ? "Guess from the list" : "None chosen",
    ],
    ...state.games,
  ];
}

/** The list's text, its size and its tags, as controls. */
export function listEditor() {
  const list = text("deck", "Deck list", {
    placeholder: "Paste a list or a deck code, drop a file, or type: 4 Lightning Bolt, 20 Mountain",
    lines: true,
    look: ".list.wide",
    needed: flags().deck.required && "Paste a deck list to begin.",
    change: (value) => setList(value, true),
  });
  const tags = text("tag", "Tags", {
    placeholder: "One a line: land=Forest, Plains",
    complete: [],
  });
  return group(el("div.options"), [
    list,
    tags,
    text("size", "Fill up with blanks to", { placeholder: "Deck size" }),
  ]);
}

/** `ownEditor` is for a view that shows the list editor itself. */
export function deckPanel(clicks, ownEditor) {
  const title = el("h2");
  const read = el("p.hint.read");
  const chooser = el("input", {
    type: "file",
    hidden: true,
    onchange() {
      const [file] = chooser.files;
      if (file) replaceList(() => openFile(file));
      chooser.value = "";
    },
  });
  const startOver = () => {
    replaceList(startDeck);
    goToField("deck");
  };
  const buttons = [
    button("Paste a new list", startOver),
    button("Open a file", () => chooser.click()),
  ];
  const folded = el(
    "details",
    { open: !get("deck") },
    el("summary", {}, "Edit the list, tags and size"),
  );
  const heading = [el("div", {}, title, read), el("div.buttons", {}, buttons, chooser)];
  const about = group(el("div.stack.about", {}, heading), [
    ...(ownEditor ? [] : [group(folded, [listEditor()])]),
    group(el("div.inline"), [select("game", "Game", games)]),
  ]);
  const panel = group(el("div.stack"), [about, cardList(clicks)]);
  return {
    ...panel,
    update() {
      title.textContent = state.deck?.title ?? "Your deck";
      fill(read, withControls(state.deck?.read ?? ""));
      panel.update();
    },
  };
}

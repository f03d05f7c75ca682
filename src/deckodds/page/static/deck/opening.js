// Opening a deck: pasted, dropped, chosen or remembered. Each is a fresh start, and can be undone.

import { openLink } from "../address.js";
import { el, linkButton, toast } from "../dom.js";
import { LinkError, linkIn } from "../link.js";
import { call } from "../server.js";
import { change, forget, get, has, hasDeck, put, putOnly, state, valuesIn } from "../state.js";
import { HOME, VIEWS, viewFor } from "../views/index.js";

const LARGEST_FILE = 1_000_000;

/** A deck that is opened among the opponent's cards is theirs. Anywhere else it is mine. */
const firstView = () => (state.view.place === "opponent" ? state.view : HOME);

/** The controls are built anew whenever this field changes. */
const opened = () => ({ _opened: String(Math.random()) });

/** What the page held before the last deck was opened. */
let lastValues = {};

/** Nothing that was said of the last deck stays. With no list, the page asks for one. */
export function openDeck(list = "", view = firstView()) {
  const before = valuesIn(`${view.place}/`);
  lastValues = { ...state.values };
  const hadDeck = hasDeck() && has("deck");
  change(() => {
    forget(`${view.place}/`);
    put({ deck: list, _unread: list && "true", ...opened() }, view);
    state.view = view;
  });
  // A new version of the same deck is pasted just as another deck is.
  const keep = () => {
    change(() => {
      Object.assign(state.values, before);
      put({ deck: list, ...opened() }, view);
    });
    toast("The last deck’s tags and questions are back.");
  };
  if (hadDeck && list)
    toast("This is a fresh start. ", linkButton("Keep the last deck’s settings", keep));
}

/** A deck as it was left, with its tags and questions. */
export function reopenDeck(values) {
  change(() => {
    state.view = firstView();
    forget(`${state.view.place}/`);
    Object.assign(state.values, values);
    put(opened());
  });
}

/** The list's box was emptied or typed over, so what follows is another deck. */
export function retypeDeck(list) {
  lastValues = { ...state.values };
  const _opened = get("_opened");
  const edit = () => {
    forget(`${state.view.place}/`);
    put({ deck: list, _opened, _unread: list && "true" });
  };
  change(edit, "typing", "deck");
}

/** Moves the settings of a study that was just opened into the controls, and goes to its question. */
export function applyStudy(study) {
  if (!has("_unread")) return false;
  put({ _unread: "" });
  if (!study) return false;
  const saved = study.command && viewFor(study.command, study.fields);
  const view =
    saved && (state.view.place !== "opponent" || saved.place === "opponent") ? saved : state.view;
  // The study was pasted as my deck, and turns out to be theirs.
  if (view.place !== state.view.place) state.values = { ...lastValues };
  forget(`${view.place}/`);
  for (const each of VIEWS.filter(({ place }) => place === view.place)) {
    // The page's own turn would clash with a study that counts in cards or draws.
    const saysWhen = ["turn", "seen", "draws", "hand"].some((name) => name in study.fields);
    if (each === view || saysWhen) putOnly(study.fields, each);
    else put(study.fields, each);
  }
  put(opened(), view);
  change(() => Object.assign(state, { view }));
  return true;
}

/** Text from outside: a deckodds link, a study or a list. */
export function openText(text) {
  const link = linkIn(text);
  try {
    if (link) openLink(link);
    else openDeck(text.replace(/\r\n?/g, "\n"));
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    toast(error.message);
  }
}

/** @param {Blob} file */
export async function asBase64(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** Python decodes the bytes, so that a file reads here as it does on the command line. */
async function openFile(file) {
  if (file.size > LARGEST_FILE) return toast(`${file.name} is too large to be a deck list.`);
  const reply = await call("file", { name: file.name, content: await asBase64(file) });
  if (reply.error) toast(reply.error.message);
  else if (reply.text.trim()) openText(reply.text);
  else toast(`${file.name} is empty.`);
}

/** A button that asks for a file. */
export function fileButton(label, open = openFile) {
  const onchange = () => {
    if (chooser.files?.length) open(chooser.files[0]);
    chooser.value = "";
  };
  const chooser = el("input", { type: "file", hidden: true, onchange });
  return [el("button.button", { type: "button", onclick: () => chooser.click() }, label), chooser];
}

/** A paste opens a deck unless it edits a field. A link is opened wherever it is pasted. */
function pasted(event) {
  const text = event.clipboardData?.getData("text") ?? "";
  const box = event.target.closest?.("textarea, input[type=text], input[type=search]");
  const wholeList =
    box?.closest("[data-field=deck]") && box.selectionEnd - box.selectionStart === box.value.length;
  if (!text.trim() || (box && !wholeList && !linkIn(text))) return;
  event.preventDefault();
  openText(text);
}

export function startOpening() {
  addEventListener("paste", pasted);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    openFile(file);
  });
}

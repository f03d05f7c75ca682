// The deck's cards as buttons. What a click does is one of the view's `clicks`, each
// {label, hint, click(card)} and perhaps: enabled(card), marked(card), left(card), note(card), a
// `control` to show with it, `tags` ("first" or "last") to list the tags too, and suits(), which makes it the
// chosen one while it is true, or from then on if it `stays`.

import { el, fill } from "./dom.js";
import { segments } from "./controls/fields.js";
import { state } from "./state.js";

export function cardList(clicks) {
  let chosen = clicks[0];
  let drawn;
  let drawnFor;
  let buttons = [];
  const suited = new Set();
  const choose = (label) => {
    chosen = clicks.find((click) => click.label === label);
    update();
  };
  const labels = clicks.map(({ label }) => [label, label]);
  const modes = segments("Click a card to", labels, () => chosen?.label, choose);
  modes.node.classList.add("modes");
  modes.node.hidden = clicks.length < 2;
  const hint = el("p.hint");
  const list = el("div.cards", { role: "toolbar", "aria-label": "Cards", onkeydown: move });
  const extras = clicks.map((click) => click.control?.node);
  const node = el("div.picker", { onredraw: update }, modes.node, hint, extras, list);

  // Phones hide scroll bars, so the list fades out where it goes on.
  const fade = () =>
    list.classList.toggle("goes-on", list.scrollTop + list.clientHeight < list.scrollHeight - 4);
  list.addEventListener("scroll", fade);

  /** The list is one stop for Tab, and the arrow keys move within it. */
  function move(event) {
    const shown = buttons.map(([button]) => button).filter((button) => !button.hidden);
    const at = shown.indexOf(document.activeElement);
    const steps = {
      ArrowDown: 1,
      ArrowRight: 1,
      ArrowUp: -1,
      ArrowLeft: -1,
      Home: -at,
      End: -at - 1,
    };
    if (!(event.key in steps)) return;
    event.preventDefault();
    shown.at((at + steps[event.key]) % shown.length).focus();
  }

  function stopAt(stop) {
    for (const [button] of buttons) button.tabIndex = button === stop ? 0 : -1;
  }

  function cardButton(card) {
    const onclick = () => {
      if (chosen && (chosen.enabled?.(card) ?? true)) chosen.click(card);
      update();
    };
    const button = el(
      card.tags ? "button.card" : "button.card.set",
      { type: "button", onclick, onfocus: () => stopAt(button) },
      card.cost != null && el("span.cost", { title: "Cost" }, card.cost),
      el("span.name", {}, card.name, el("span.does")),
      card.tags?.length > 0 && el("small", { title: card.tags.join(", ") }, card.tags.join(", ")),
      el("span.copies"),
    );
    return [button, card];
  }

  function update() {
    for (const click of clicks) {
      const suits = click.suits?.();
      if (suits && !suited.has(click)) chosen = click;
      if (!suits && suited.has(click) && chosen === click && !click.stays) chosen = clicks[0];
      suited[suits ? "add" : "delete"](click);
    }
    node.hidden = !state.deck;
    modes.update();
    fill(hint, chosen?.hint);
    for (const click of clicks.filter(({ control }) => control)) {
      click.control.node.hidden = click !== chosen;
      click.control.update();
    }
    if (state.deck && (drawn !== state.deck || drawnFor !== chosen)) draw();
    for (const [button, card] of buttons) {
      const left = chosen?.left?.(card) ?? card.copies;
      button.hidden = !card.tags && !chosen?.tags;
      button.classList.toggle("marked", Boolean(chosen?.marked?.(card)));
      button.setAttribute("aria-disabled", !(chosen?.enabled?.(card) ?? true));
      button.querySelector(".does").textContent = chosen?.note?.(card) ?? "";
      button.lastChild.textContent = left === card.copies ? `×${left}` : `${left} left`;
    }
    fade();
    const stop = buttons.find(([button]) => button.tabIndex === 0 && !button.hidden);
    stopAt((stop ?? buttons.find(([button]) => !button.hidden))?.[0]);
  }

  function draw() {
    drawn = state.deck;
    drawnFor = chosen;
    const focused = buttons.find(([button]) => button === document.activeElement)?.[1];
    const { scrollTop } = list;
    // Tags come first, except while tagging: a new one would move the cards under the pointer.
    const all = chosen?.tags === "last" ? [drawn.cards, drawn.tags] : [drawn.tags, drawn.cards];
    buttons = all.flat().map(cardButton);
    fill(
      list,
      buttons.map(([button]) => button),
    ).scrollTop = scrollTop;
    buttons.find(([, card]) => card.name === focused?.name)?.[0].focus({ preventScroll: true });
  }

  return { node, names: [], update };
}

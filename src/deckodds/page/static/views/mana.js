import { only, row, short, text } from "../controls/fields.js";
import { effort, shrinks } from "../controls/options.js";
import { clickToTag } from "../controls/tags.js";
import { goingSecond } from "../controls/when.js";
import { button, el } from "../dom.js";
import { get, set, startDeck, state } from "../state.js";

const EXAMPLE = {
  deck: "9 Plains, 8 Island, 4 Hallowed Fountain, 4 Azorius Guildgate",
  game: "magic",
  makes: "Hallowed Fountain=WU\nAzorius Guildgate=WU",
  tapped: "Azorius Guildgate",
  cost: "W\n1U\n1WW\n2WU",
};

const withDeck = () => Boolean(get("deck").trim());
const noDeck = () => !withDeck();
const otherGame = () => state.deck?.game && !shrinks();

/** Each replaces the deck, so it gets a history entry of its own and Back undoes it. */
function waysIn() {
  const start = (fields) => () => {
    history.pushState(history.state, "", location.href);
    startDeck();
    set(fields);
  };
  const example = button("Try a Magic deck", start(EXAMPLE));
  const table = button("Count sources with no deck", start({}));
  return {
    node: el("div.buttons", {}, example, table),
    names: [],
    missing: () => otherGame() && "Lands pay for spells only in Magic. Paste a Magic list.",
    update() {
      example.hidden = withDeck() && !otherGame();
      table.hidden = noDeck();
    },
  };
}

export default {
  command: "mana",
  title: "Mana",
  heading: "Can I cast my spells on curve?",
  controls() {
    const costs = text("cost", "Costs", { placeholder: "One a line: 1WW", look: ".medium" });
    const makes = text("makes", "What lands make", {
      placeholder: "One a line: Dual=WU",
      complete: [],
    });
    const tapped = text("tapped", "Lands that enter tapped", {
      placeholder: "Temple, Guildgate",
      complete: [],
    });
    return [
      row(
        costs,
        only(withDeck, makes),
        only(withDeck, tapped),
        only(noDeck, short("lands", "Lands", "Usual")),
        only(noDeck, short("sources", "Sources", "Fewest")),
        goingSecond(),
      ),
      waysIn(),
    ];
  },
  more: () => [effort()],
  clicks: () => [clickToTag()],
};

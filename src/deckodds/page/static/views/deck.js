import { clickToTag } from "../controls/tags.js";
import { listEditor } from "../deck.js";

export default {
  command: "deck",
  title: "Deck",
  heading: "How was my list read?",
  controls: () => [listEditor()],
  clicks: () => [clickToTag()],
};

// The views, in the order of their tabs. docs/page.md says how to add one.

import curve from "./curve.js";
import damage from "./damage.js";
import deck from "./deck.js";
import event from "./event.js";
import ladder from "./ladder.js";
import mana from "./mana.js";
import mulligan from "./mulligan.js";
import odds from "./odds.js";
import opponent from "./opponent.js";
import packs from "./packs.js";
import tune from "./tune.js";

const ABOUT_A_DECK = [deck, odds, mulligan, curve, mana, tune, opponent];

export const VIEWS = [...ABOUT_A_DECK, damage, ladder, event, ...packs];

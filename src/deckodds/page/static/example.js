// The worked example that the page opens on.

import { state } from "./state.js";

export const EXAMPLE = {
  deck: `### Hounds Hunter
# Class: Hunter
# Format: Classic
#
# 2x (0) Hunter's Mark
# 2x (1) Arcane Shot
# 2x (1) Timber Wolf
# 2x (1) Tracking
# 2x (2) Explosive Trap
# 2x (2) Freezing Trap
# 2x (2) Scavenging Hyena
# 2x (2) Starving Buzzard
# 2x (3) Animal Companion
# 2x (3) Eaglehorn Bow
# 2x (3) Kill Command
# 2x (3) Unleash the Hounds
# 2x (4) Houndmaster
# 1x (4) Leeroy Jenkins
# 1x (5) Tundra Rhino
# 2x (6) Savannah Highmane`,
  goal: "Starving Buzzard and Unleash the Hounds",
  "mulligan.opening": "Starving Buzzard, Timber Wolf, Savannah Highmane",
};

/** When another list replaces the example, the example's goal and hand would only be errors. */
export function leaveExample(list) {
  if (state.values.deck !== EXAMPLE.deck || list.includes("Starving Buzzard")) return;
  for (const [key, value] of Object.entries(EXAMPLE)) {
    if (state.values[key] === value) state.values[key] = "";
  }
}

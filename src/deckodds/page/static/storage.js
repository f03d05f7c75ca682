// The browser's storage, which may be full or switched off. The page works without it.

/** @param {"localStorage" | "sessionStorage"} where */
export function stored(where, name) {
  try {
    return JSON.parse(window[where].getItem(`deckodds.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {"localStorage" | "sessionStorage"} where */
export function store(where, name, value) {
  try {
    window[where].setItem(`deckodds.${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

// What this device remembers. A private window may refuse storage, and then it is kept until a reload.

/** @type {Map<string, string>} */
const kept = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return kept.get(key) ?? sessionStorage.getItem(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * For this tab first, so that two tabs can differ, and for the device, in case the tab is closed.
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  kept.set(key, value);
  try {
    sessionStorage.setItem(key, value);
    localStorage.setItem(key, value);
  } catch {
    // It is in `kept`.
  }
}

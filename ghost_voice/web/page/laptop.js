// Talking to the laptop: watching its state, and asking things of it.

/** @import { State } from "./state.js" */

const AWAY = "Can't reach the laptop. Is it awake, and on this Wi-Fi? Trying again…";
const CLOSED = "The laptop has stopped the game. Thanks for playing!";
const SILENCE_MS = 9000; // three of the laptop's beats
const RETRY_MS = 1000;
const ANSWER_MS = 30000;
const PAGE = Math.random().toString(36).slice(2);

/**
 * Throws an error whose message is for the player.
 * @param {string} route
 * @param {Blob | object} [body] makes it a POST
 * @returns {Promise<any>}
 */
export async function ask(route, body) {
  const request = body ? { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) } : {};
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), ANSWER_MS);
  const response = await fetch(route, { ...request, signal: giveUp.signal }).catch(() => null);
  clearTimeout(timer);
  if (!response) throw new Error("The laptop did not answer. Check the game before you try again.");
  if (!response.ok) throw new Error(await response.text());
  return response.status === 204 ? null : response.json();
}

/** @param {unknown} error */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Keeps watching, whatever happens. Every state is whole, so catching up is only a matter of reconnecting.
 * @param {(state: State) => void} show
 * @param {(reason: string) => void} away is given nothing once the laptop is back
 */
export function watch(show, away) {
  const route = `events?page=${PAGE}`;
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;
  let closed = false;

  function hangUp() {
    source?.close();
    source = undefined;
    clearTimeout(timer);
  }

  function alive() {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
  }

  async function lost(refused = false) {
    hangUp();
    timer = setTimeout(connect, RETRY_MS);
    const reason = (refused && (await refusal(route))) || AWAY;
    if (source?.readyState !== EventSource.OPEN) away(reason);
  }

  function connect() {
    hangUp();
    // A browser allows only a few connections to one place, so a hidden tab gives its own up.
    if (closed || document.hidden) return;
    const opened = new EventSource(route);
    source = opened;
    alive();
    opened.addEventListener("beat", alive);
    opened.addEventListener("error", () => lost(opened.readyState === EventSource.CLOSED));
    opened.addEventListener("message", (event) => {
      alive();
      away("");
      show(JSON.parse(event.data));
    });
    opened.addEventListener("closed", () => {
      closed = true;
      hangUp();
      away(CLOSED);
    });
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", () => closed || connect());
  addEventListener("pageshow", (event) => event.persisted && connect());
  connect();
}

/**
 * An EventSource keeps the words of a refusal to itself.
 * @param {string} route
 */
async function refusal(route) {
  try {
    const response = await fetch(`${route}-asking`);
    if (!response.ok) return await response.text();
    await response.body?.cancel();
  } catch {
    // No answer at all.
  }
  return "";
}

// Requests to the server. Addresses are relative, so the page works under any path prefix.

/** @import {Evaluation, Game, Move, Position, Reviewed} from "../types.js" */

const TIMEOUT_MS = 15000;

/** The server understood and said no, so asking again will not help. */
export class Refusal extends Error {
  /** @param {{code: string, detail: string}} problem */
  constructor(problem) {
    super(problem.detail);
    this.code = problem.code;
  }
}

/** The server is away or in trouble, so asking again later may help. */
export class Outage extends Error {}

/**
 * For `catch`: makes a refusal a result, and leaves other failures as they are.
 * @param {unknown} error
 */
export function refusalOnly(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/**
 * @param {string} route
 * @param {Record<string, string | null>} parameters Null ones are left out.
 */
export function urlOf(route, parameters = {}) {
  const url = new URL(`api/v1/${route}`, location.href);
  for (const [name, value] of Object.entries(parameters)) {
    if (value !== null) url.searchParams.set(name, value);
  }
  return url;
}

/**
 * @param {URL} url
 * @param {RequestInit} options
 * @returns {Promise<any>}
 */
async function request(url, options = {}) {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(url, { signal, ...options }).catch(() => null);
  if (!response) throw new Outage("The server could not be reached.");
  const body = await response.json().catch(() => null);
  if (response.ok && body) return body;
  if (body?.code && response.status < 500) throw new Refusal(body);
  throw new Outage(body?.detail ?? `The server failed to answer (status ${response.status}).`);
}

/** @returns {Promise<Game[]>} */
export async function games() {
  return (await request(urlOf("games"))).games;
}

/**
 * @param {{game: string | null, board: string, turn: string | null}} position
 * @returns {Promise<Evaluation>}
 */
export function evaluate({ game, board, turn }) {
  return request(urlOf("evaluate", { game, board, turn }));
}

/**
 * @param {string | null} game
 * @param {{board: string, turn: string | null}[]} positions
 * @returns {Promise<(Evaluation | Refusal)[]>}
 */
export async function evaluateMany(game, positions) {
  const body = JSON.stringify({
    game,
    positions: positions.map(({ board, turn }) => ({ board, turn })),
  });
  const headers = { "Content-Type": "application/json" };
  const { results } = await request(urlOf("evaluate"), { method: "POST", headers, body });
  return results.map((/** @type {any} */ each) => (each.error ? new Refusal(each.error) : each));
}

/**
 * @param {Position} position
 * @param {string} level
 * @returns {Promise<{move: Move, position: Evaluation}>}
 */
export function move(position, level) {
  return request(urlOf("move", { ...position, level }));
}

/**
 * @param {Position} position
 * @returns {Promise<number[]>}
 */
export async function line(position) {
  return (await request(urlOf("line", { ...position }))).squares;
}

/**
 * @param {Position} start
 * @param {string} moves Squares with commas between them.
 * @returns {Promise<Reviewed[]>}
 */
export async function review(start, moves) {
  return (await request(urlOf("review", { ...start, moves }))).moves;
}

// The client of the sheetlake API.

/** @typedef {string | number | boolean | null} Cell */
/**
 * @typedef {object} Request
 * @property {{headers: Cell[], rows: Cell[][], formats: (string | null)[]}} table
 * @property {number[][]} gaps
 * @property {{source: string, sheet: string, range: string}} origin
 */
/**
 * @typedef {object} Suggestion
 * @property {string} text
 * @property {number} confidence
 * @property {{source: string, sheet: string, cell: string}[]} evidence
 * @property {string} [reason]
 * @property {string} [note]
 */
/**
 * @typedef {object} Replies
 * @property {{suggestions: Suggestion[]}} headers
 * @property {{suggestions: Suggestion[]}} rows
 * @property {{cells: {row: number, column: number, fill: Suggestion | null, why_not: string | null}[]}} cells
 * @property {{fields: {header: string, role: string, measure_type: string | null, dimension_type: string | null}[]}} fields
 */

const TIMEOUT_MS = 60_000;

/**
 * @template {keyof Replies} Endpoint
 * @param {Endpoint} endpoint
 * @param {Request} request
 * @param {string} token
 * @returns {Promise<Replies[Endpoint]>}
 */
export async function ask(endpoint, request, token) {
  const response = await fetch(`/api/v1/${endpoint}`, {
    method: "POST",
    headers: { "Content-Type": "application/json", Authorization: `Bearer ${token}` },
    body: JSON.stringify({ ...request, limit: 5 }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => {
    throw new Error("The server does not answer. Start it with `sheetlake serve`.");
  });
  if (response.status === 401) throw new Error("That token is wrong. `sheetlake token` prints the right one.");
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error.message);
  return reply;
}

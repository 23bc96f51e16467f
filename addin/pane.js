// The task pane. It knows no host, and never writes to the sheet.

import { ask } from "./api.js";

/** @typedef {import("./api.js").Request} Request */
/** @typedef {import("./api.js").Suggestion} Suggestion */

const MOST_LINES = 200;

/** @param {() => Promise<Request>} readSelection */
export function startPane(readSelection) {
  const token = Object.assign(element("input"), { type: "password", required: true, value: localStorage.token ?? "" });
  const form = element("form", element("label", "Token", token), element("button", "Suggest for the selection"));
  const results = element("div");
  results.role = "status";
  form.onsubmit = async (event) => {
    event.preventDefault();
    results.replaceChildren("Looking…");
    try {
      results.replaceChildren(...(await advice(await readSelection(), token.value.trim())));
      localStorage.token = token.value;
    } catch (error) {
      results.replaceChildren(error instanceof Error ? error.message : String(error));
    }
  };
  document.body.append(form, results);
}

/**
 * @param {Request} request
 * @param {string} token
 */
async function advice(request, token) {
  const [{ cells }, rows, headers, { fields }] = await Promise.all([
    ask("cells", request, token),
    ask("rows", request, token),
    ask("headers", request, token),
    ask("fields", request, token),
  ]);
  const blanks = cells.map(({ row, column, fill, why_not }) => {
    const place = `${request.table.rows[row].find((cell) => cell !== null) ?? ""}, ${request.table.headers[column] ?? ""}`;
    return fill ? [`${place}: ${fill.text}`, `${grounds(fill)} ${fill.note ?? ""}`.trim()] : [place, `Left empty: ${why_not}`];
  });
  return [
    section("Blank cells", blanks),
    section("Next rows", rows.suggestions.map((own) => [own.text, grounds(own)])),
    section("New columns", headers.suggestions.map((own) => [own.text, grounds(own)])),
    section("Tags", fields.map((own) => [`${own.header}: ${own.role}`, own.measure_type ?? own.dimension_type ?? ""])),
  ];
}

/** @param {Suggestion} suggestion */
function grounds({ confidence, evidence: [first], reason }) {
  return `${Math.floor(confidence * 100)}% sure. ${first ? `${first.source}, ${first.sheet}!${first.cell}` : reason}`;
}

/**
 * @param {string} title
 * @param {string[][]} lines each a text and a note
 */
function section(title, lines) {
  const items = lines.slice(0, MOST_LINES).map(([text, note]) => element("li", text, element("small", note)));
  if (lines.length > MOST_LINES) items.push(element("li", `and ${lines.length - MOST_LINES} more`));
  return element("section", element("h2", title), items.length ? element("ul", ...items) : "None.");
}

/**
 * Strings go in as text nodes, so lake text can never become markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

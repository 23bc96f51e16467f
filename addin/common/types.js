// What the server and the hosts exchange. docs/api.md describes the fields.

/** @typedef {string | number | boolean | null | {date: string}} Cell */
/** @typedef {[top: number, left: number, bottom: number, right: number]} Area */
/** @typedef {{row: number, column: number, value: Cell, format: string | null, text: string}} Edit */

/**
 * A rectangle of a sheet. `taken` lists, by their place in `values`, formulas and cells under a merged one.
 * @typedef {object} Snapshot
 * @property {Cell[][]} values
 * @property {(string | null)[][]} formats
 * @property {[number, number][]} taken
 * @property {string} source
 * @property {string} sheet
 * @property {number} top
 * @property {number} left
 * @property {[number, number][]} [filled]
 * @property {Area} [selection]
 * @property {boolean} [date1904]
 * @property {boolean} [is_placed]
 */

/** @typedef {{source: string, sheet: string, cell: string, headers: string[], row: string[], matched: number[]}} Evidence */
/**
 * @typedef {object} Offer
 * @property {string} text
 * @property {number} confidence
 * @property {Evidence[]} evidence
 * @property {Edit[]} edits
 * @property {string} [reason]
 * @property {string} [note]
 * @property {"down" | "right"} [grows]
 * @property {Area} [room]
 */
/** @typedef {{cell: string, column: number, label: string, why_not: string | null, offers: Offer[]}} Blank */
/**
 * @typedef {object} ChartOffer
 * @property {"bar" | "line" | "pie" | "scatter"} type
 * @property {string} title
 * @property {Edit[]} edits
 * @property {Area} data
 * @property {boolean} has_legend
 * @property {boolean} from_zero
 * @property {string} svg
 */
/** @typedef {"role" | "aggregation" | "measure_type" | "dimension_type"} TagName */
/** @typedef {Record<TagName, string | null> & {header: string, natural_key: number, corrected: string[]}} Tag */
/** @typedef {{area: Area, header: number | null, headers: string[], rows: number}} Shape */
/** @typedef {{name: string, done: number, total: number}} Step */
/**
 * @typedef {object} Review
 * @property {Shape} table
 * @property {Blank[]} blanks
 * @property {Offer[]} rows
 * @property {Offer[]} columns
 * @property {Tag[]} tags
 * @property {Record<TagName, (string | null)[]>} labels
 * @property {ChartOffer[]} charts
 */

/**
 * Edits that were worked out for a sheet as it was `seen`. All the cells of `rooms` must be blank.
 * @typedef {{seen: Snapshot, header: number | null, edits: Edit[], rooms: Area[]}} Change
 */
/** @typedef {{written: Edit[], skipped: number, undo: Change}} Outcome */
/** @typedef {{sheet: string, selection: Area}} Place */

/**
 * All that the pane needs from a spreadsheet.
 * @typedef {object} Host
 * @property {(place?: Place) => Promise<Snapshot>} read The cells around a place, by default the selection.
 * @property {(change: Change) => Promise<Outcome>} apply
 * @property {(chart: ChartOffer) => Promise<Change>} addChart On a new sheet. Returns what `removeChart` needs.
 * @property {(undo: Change) => Promise<void>} removeChart Its sheet goes too, unless the user has typed there.
 * @property {boolean} [isScratch] What is written never reaches a file.
 */

export {};

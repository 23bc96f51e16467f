// The rules for writing into a sheet, for the hosts that run JavaScript. writing.py has them for the others.

/** @import {Area, Cell, Change, Edit, Offer, Outcome, Snapshot} from "./types.js" */

/**
 * New rows go below one another, and new columns side by side.
 * @param {Snapshot} seen
 * @param {number | null} header
 * @param {Offer[]} offers
 * @returns {Change}
 */
export function changeFor(seen, header, offers) {
  /** @type {Change} */
  const change = { seen: { ...seen, formats: [] }, header, edits: [], rooms: [] };
  const grown = { down: 0, right: 0 };
  for (const { edits, grows, room } of offers) {
    const down = grows === "down" ? grown.down++ : 0;
    const right = grows === "right" ? grown.right++ : 0;
    for (const edit of edits) change.edits.push({ ...edit, row: edit.row + down, column: edit.column + right });
    if (room) change.rooms.push([room[0] + down, room[1] + right, room[2] + down, room[3] + right]);
  }
  return change;
}

/**
 * @param {string} sheet which is empty
 * @param {Edit[]} edits
 * @returns {Change}
 */
export function changeForNewSheet(sheet, edits) {
  const seen = { values: [], formats: [], taken: [], source: "", sheet, top: 0, left: 0 };
  return { seen, header: null, edits, rooms: [] };
}

/**
 * What a host must read just before it writes, and again just after.
 * @param {Change} change
 * @returns {Area}
 */
export function extent({ seen, edits, rooms }) {
  /** @type {Area} */
  let area = [seen.top, seen.left, seen.top + Math.max(seen.values.length, 1) - 1, seen.left + widthOf(seen) - 1];
  for (const room of rooms) area = spanning(area, room);
  for (const { row, column } of edits) area = spanning(area, [row, column, row, column]);
  return area;
}

/**
 * @param {Area} one
 * @param {Area} other
 * @returns {Area}
 */
export function spanning(one, other) {
  return [
    Math.min(one[0], other[0]),
    Math.min(one[1], other[1]),
    Math.max(one[2], other[2]),
    Math.max(one[3], other[3]),
  ];
}

/**
 * An edit holds only while its cell, its row and its header are as they were seen: rows may have been sorted.
 * @param {Change} change
 * @param {Snapshot} now
 */
export function allowed({ seen, header, edits, rooms }, now) {
  const targets = new Set(edits.map(({ row, column }) => `${row} ${column}`));
  const [wasTaken, isTaken] = [takenCells(seen), takenCells(now)];

  /** @type {(row: number, column: number) => boolean} */
  const isAsSeen = (row, column) => isSameCell(seen, now, row, column);

  /** @type {(row: number, column: number) => boolean} */
  const stillHolds = (row, column) => {
    const old = cellAt(seen, row, column);
    if (old === null || isAsSeen(row, column)) return true;
    // A formula's number may change at every calculation.
    return targets.has(`${row} ${column}`) || (wasTaken.has(`${row} ${column}`) && typeof old !== "string");
  };

  for (const [top, left, bottom, right] of rooms) {
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        if (cellAt(now, row, column) !== null || isTaken.has(`${row} ${column}`)) return [];
      }
    }
  }
  const columns = Array.from({ length: widthOf(seen) }, (_, place) => seen.left + place);
  const rows = new Set(
    [...new Set(edits.map(({ row }) => row))].filter((row) => columns.every((own) => stillHolds(row, own))),
  );
  return edits.filter(
    ({ row, column }) =>
      rows.has(row) &&
      isAsSeen(row, column) &&
      !isTaken.has(`${row} ${column}`) &&
      (header === null || stillHolds(header, column)),
  );
}

/**
 * Undoing is a change like any other, so it too leaves alone what the user has typed since.
 * @param {Change} change
 * @param {Edit[]} written
 * @param {Snapshot} before
 * @param {Snapshot} after
 * @returns {Outcome}
 */
export function outcomeOf(change, written, before, after) {
  const edits = written.map(({ row, column, format }) => {
    return { row, column, value: null, format: format && (formatAt(before, row, column) || "General"), text: "" };
  });
  const undo = { seen: { ...after, formats: [] }, header: change.header, edits, rooms: [] };
  return { written, skipped: change.edits.length - written.length, undo };
}

/**
 * Of the cells that an undo would clear, those that are still as they were written, by their place in `now`.
 * @param {Change} undo
 * @param {Snapshot} now
 * @returns {[number, number][]}
 */
export function stillFilled(undo, now) {
  const edits = undo.seen.sheet === now.sheet ? undo.edits : [];
  const kept = edits.filter(({ row, column }) => isSameCell(undo.seen, now, row, column));
  return kept.map(({ row, column }) => [row - now.top, column - now.left]);
}

/**
 * Cells that are directly below one another or, for a host that can skip cells, at most `reach` rows apart.
 * @param {Edit[]} edits
 */
export function runs(edits, reach = 1) {
  /** @type {Edit[][]} */
  const found = [];
  let last;
  for (const edit of [...edits].sort((one, other) => one.column - other.column || one.row - other.row)) {
    if (!last || last.column !== edit.column || edit.row - last.row > reach) found.push([]);
    found[found.length - 1].push(edit);
    last = edit;
  }
  return found;
}

/**
 * What to type for a value. The apostrophe keeps text as text, and ISO text is a date in every locale.
 * @param {Cell} value
 */
export function typedInput(value) {
  if (value === null) return "";
  if (typeof value === "object") return value.date.replace("T", " ");
  return typeof value === "string" ? `'${value}` : value;
}

/**
 * @param {Snapshot} snapshot
 * @param {number} row
 * @param {number} column
 */
export function formatAt({ formats, top, left }, row, column) {
  return formats[row - top]?.[column - left] ?? null;
}

/**
 * @param {Snapshot} snapshot
 * @param {number} row
 * @param {number} column
 */
function cellAt({ values, top, left }, row, column) {
  const cell = values[row - top]?.[column - left] ?? null;
  return cell === "" ? null : cell;
}

/** @type {(one: Snapshot, other: Snapshot, row: number, column: number) => boolean} */
const isSameCell = (one, other, row, column) => {
  const [old, now] = [cellAt(one, row, column), cellAt(other, row, column)];
  return old === now || (typeof old === "object" && JSON.stringify(old) === JSON.stringify(now));
};

/** @param {Snapshot} snapshot */
function takenCells({ taken, top, left }) {
  return new Set(taken.map(([row, column]) => `${top + row} ${left + column}`));
}

/** @param {Snapshot} snapshot */
function widthOf({ values }) {
  return values.reduce((most, row) => Math.max(most, row.length), 1);
}

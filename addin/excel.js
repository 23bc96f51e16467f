// The Excel host: reads the selection through Office.js.

import { startPane } from "./pane.js";

const UNIX_EPOCH_SERIAL = 25569;
const DAY_MS = 86_400_000;

Office.onReady(() => startPane(readSelection));

/** @returns {Promise<import("./api.js").Request>} */
function readSelection() {
  return Excel.run(async (context) => {
    const selected = context.workbook.getSelectedRange().load("cellCount");
    context.workbook.load("name");
    await context.sync();
    const sheet = selected.worksheet.load("name");
    const range = selected.cellCount === 1 ? selected.getSurroundingRegion() : selected.getIntersection(sheet.getUsedRange());
    range.load(["address", "values", "valueTypes", "formulas", "numberFormat"]);
    await context.sync();

    const [headers, ...rows] = range.values.map((row, r) =>
      row.map((value, c) => (range.valueTypes[r][c] === "Error" ? null : cell(value, range.numberFormat[r][c]))),
    );
    // An error, or a formula that shows nothing, is not a blank.
    const gaps = range.formulas.slice(1).flatMap((row, r) => row.flatMap((formula, c) => (formula === "" ? [[r, c]] : [])));
    return {
      table: { headers, rows, formats: range.numberFormat[1] ?? [] },
      gaps,
      origin: { source: context.workbook.name, sheet: sheet.name, range: range.address },
    };
  });
}

/**
 * @param {string | number | boolean} value
 * @param {string} format
 */
function cell(value, format) {
  if (typeof value === "number" && /[dy]/i.test(format.replace(/"[^"]*"|\[[^\]]*\]|\\./g, ""))) {
    const moment = new Date(Math.round((value - UNIX_EPOCH_SERIAL) * DAY_MS));
    return moment.toJSON()?.slice(0, Number.isInteger(value) ? 10 : 19) ?? value;
  }
  return value === "" ? null : value;
}

// A native chart beside its numbers.

import { rangeAt } from "./workbook.js";

/** @import {ChartOffer} from "../common/types.js" */

export const CHART_NAME = "sheetlake";
const CHART_TYPES = /** @type {const} */ ({ bar: "ColumnClustered", line: "Line", pie: "Pie", scatter: "XYScatter" });
const [CHART_ROWS, CHART_COLUMNS, LONGEST_TITLE] = [20, 9, 250];

/**
 * @param {Excel.RequestContext} context
 * @param {string} sheet which holds the offer's cells
 * @param {ChartOffer} offer
 */
export function drawChart(context, sheet, { type, title, data, has_legend: hasLegend, from_zero: fromZero }) {
  const [top, left, bottom, right] = data;
  const worksheet = context.workbook.worksheets.getItem(sheet);
  // Excel takes a first column of numbers or dates for one more series, except in a scatter chart.
  const plotted = rangeAt(context, { sheet, area: type === "scatter" ? data : [top, left + 1, bottom, right] });
  const labels = rangeAt(context, { sheet, area: [top + 1, left, bottom, left] });
  const chart = worksheet.charts.add(CHART_TYPES[type], plotted, "Columns");
  for (let place = 0; place < right - left; place++) chart.series.getItemAt(place).setXAxisValues(labels);
  chart.name = CHART_NAME;
  // A title that starts with = would be a formula.
  chart.title.text = title.slice(0, LONGEST_TITLE).replace(/^=/, " =");
  chart.legend.visible = hasLegend;
  if (fromZero) chart.axes.valueAxis.minimum = 0;
  rangeAt(context, { sheet, area: data }).format.autofitColumns();
  chart.setPosition(worksheet.getCell(top, right + 2), worksheet.getCell(top + CHART_ROWS, right + 2 + CHART_COLUMNS));
}

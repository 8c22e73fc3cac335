import type { Report } from './model.ts';

/** The element of the built page that holds the report. */
export const DATA_ID = 'report-data';

/** `page` is the built report page, which has its script and style inline. */
export function htmlLines(report: Report, page: string): string[] {
  const end = page.lastIndexOf('</body>');
  // With no `<` in it, nothing in the data can end the element or open a comment.
  const data = JSON.stringify(report).replaceAll('<', '\\u003c');
  return [page.slice(0, end), `<script type="application/json" id="${DATA_ID}">`, data, '</script>', page.slice(end)];
}

import { render } from 'preact';
import { DATA_ID } from '../../report/html.ts';
import type { Report } from '../../report/model.ts';
import { headline } from '../../report/phrases.ts';
import '../theme.css';
import { ReportView } from './report-view.tsx';

const report: Report = JSON.parse(document.getElementById(DATA_ID)?.textContent ?? '');
document.title = `guard: ${headline(report)}`;
render(
  <main class="page stack">
    <h1 class="label">guard report</h1>
    <ReportView report={report} />
  </main>,
  document.body,
);

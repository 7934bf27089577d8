// This file has the frame of a page, and the pieces of markup that its sections share.
import { readFileSync } from 'node:fs';
import { escapeMarkup } from '../document.js';
import { STYLE } from './style.js';

type Script = 'replay-player' | 'agents-player' | 'tables';

/** The page's contents link to each section by its title. */
export interface Section {
  readonly title: string;
  readonly html: string;
  readonly script?: Script;
}

/** Each import is replaced by the imported module's source, since a page loads nothing. */
function sourceOf(file: URL): string {
  return readFileSync(file, 'utf8').replace(/^import .* from '(\.[\w./-]+)';$/gm, (_, imported) =>
    sourceOf(new URL(imported, file)),
  );
}

interface PageContent {
  readonly title: string;
  /** The browser's tab shows this text after the title. */
  readonly titleEnding?: string;
  /** The opening stands before the first section. */
  readonly opening: string;
  readonly sections?: readonly Section[];
  readonly script?: Script;
}

/** The page needs no other file, and its policy forbids every request. */
export function page({ title, titleEnding = '', opening, sections = [], script }: PageContent): string {
  const idOf = (section: Section): string => section.title.toLowerCase().replaceAll(' ', '-');
  const links = sections.map((section) => `<a href="#${idOf(section)}">${section.title}</a>`);
  const scripts = [...new Set([script, ...sections.map((section) => section.script)])].map((name) =>
    name
      ? `<script type="module">${sourceOf(new URL(`./browser/${name}.js`, import.meta.url))}</script>`
      : '',
  );
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>${escapeMarkup(title + titleEnding)}</title><link rel="icon" href="data:,"><style>${STYLE}</style></head>
<body><main><h1>${escapeMarkup(title)}</h1>${links.length > 0 ? `<nav aria-label="Contents">${links.join('')}</nav>` : ''}
${opening}
${sections.map((section) => `<section id="${idOf(section)}"><h2>${section.title}</h2>${section.html}</section>`).join('\n')}
</main>${scripts.join('')}</body></html>
`;
}

/** No `<` is left in the JSON, so no data can end the script element. */
export function embeddedJson(value: unknown): string {
  return `<script type="application/json">${JSON.stringify(value).replaceAll('<', '\\u003c')}</script>`;
}

/**
 * On Back, a browser restores a control's value and tells no script, so the control would not match its picture.
 * Every control of a page has `autocomplete="off"` for that reason.
 */
export function choice(label: string, attributes: string, options: readonly string[], selected = 0): string {
  const markup = options
    .map(escapeMarkup)
    .map(
      (option, index) =>
        `<option value="${option}"${index === selected ? ' selected' : ''}>${option}</option>`,
    );
  return `<label><span>${label}</span> <select ${attributes} autocomplete="off">${markup.join('')}</select></label>`;
}

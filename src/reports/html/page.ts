import { readFileSync } from 'node:fs';
import { type Document, type DocumentBlock, escapeMarkup } from '../document.js';
import { COLOURS } from '../scenes/scene.js';

const STYLE = `
:root { color-scheme: light dark; --ink: #1c2028; --paper: #fff; --soft: #f3f4f7; --line: #d5d9e0; --quiet: #5a6270; --good: #14633f; --bad: #b3202f; }
@media (prefers-color-scheme: dark) { :root { --ink: #e6e8ec; --paper: #15181e; --soft: #20252e; --line: #39404d; --quiet: #a3abb9; --good: #6fd6a2; --bad: #ff8d96; } }
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 1rem 1rem 4rem; max-width: 78rem; font: 1rem/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); overflow-wrap: anywhere; }
h1 { font-size: 1.6rem; } h2 { margin-top: 2.5rem; border-bottom: 1px solid var(--line); } h3 { margin: 1rem 0 .3rem; } p { margin: .3rem 0; }
.good { color: var(--good); } .bad { color: var(--bad); } .quiet { color: var(--quiet); } p.good, p.bad { font-weight: 600; }
.verdict { background: var(--soft); border-radius: .5rem; padding: .1rem 1rem 1rem; margin-bottom: 1rem; }
.scroll { overflow-x: auto; } :focus-visible { outline: 3px solid #3d8bfd; outline-offset: 1px; }
.columns { display: grid; gap: 1.5rem; grid-template-columns: repeat(auto-fill, minmax(min(100%, 30rem), 1fr)); align-items: start; }
.chart > svg { display: block; width: 100%; height: auto; }
table { border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; margin: .5rem 0; }
th, td { padding: .25rem .6rem; border-bottom: 1px solid var(--line); text-align: right; white-space: nowrap; }
th.text, td.text { text-align: left; }
button, select { font: inherit; color: inherit; background: var(--soft); border: 1px solid var(--line); border-radius: .3rem; padding: .25rem .7rem; max-width: 100%; }
th button { border: 0; background: none; padding: 0; font-weight: 600; cursor: pointer; }
th[aria-sort=ascending]::after { content: ' ▲'; } th[aria-sort=descending]::after { content: ' ▼'; }
.controls { display: flex; flex-wrap: wrap; gap: .5rem 1rem; align-items: center; margin: .7rem 0; } .controls [name=position] { flex: 1 1 10rem; }
.maps { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fill, minmax(min(100%, 17rem), 1fr)); } figure { margin: 0; }
.maps .path { vector-effect: non-scaling-stroke; stroke-width: 3px; }
.stage { position: relative; background: ${COLOURS.ground}; margin: .4rem 0; } .stage svg { position: relative; display: block; width: 100%; height: auto; }
.stage canvas { position: absolute; width: 100%; height: 100%; image-rendering: pixelated; } #crowd canvas { top: 0; image-rendering: auto; }
.key { display: inline-block; width: .8em; height: .8em; margin: 0 .3em 0 .8em; border-radius: .15em; }
[hidden] { display: none !important; }`;

export type Script = 'replay' | 'crowd' | 'sortable';

/** Each import is replaced by the imported module's source, since a page loads nothing. */
function sourceOf(name: string): string {
  return readFileSync(new URL(`./browser/${name}.js`, import.meta.url), 'utf8').replace(
    /^import .* from '\.\/(\w+)\.js';$/gm,
    (_, imported) => sourceOf(imported),
  );
}

/** The page needs no other file, and its policy forbids every request. */
export function page(title: string, body: string, scripts: readonly Script[]): string {
  const script = (name: Script): string => `<script type="module">${sourceOf(name)}</script>`;
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>${escapeMarkup(title)}</title><link rel="icon" href="data:,"><style>${STYLE}</style></head>
<body><main><h1>${escapeMarkup(title)}</h1>
${body}
</main>${scripts.map(script).join('')}</body></html>
`;
}

/** No `<` is left in the JSON, so no data can end the script element. */
export function embeddedJson(value: unknown): string {
  return `<script type="application/json">${JSON.stringify(value).replaceAll('<', '\\u003c')}</script>`;
}

/** Content that is wider than the screen scrolls by itself, by keyboard too. */
function scrolling(content: string): string {
  return `<div class="scroll" tabindex="0">${content}</div>`;
}

export function renderHtml(document: Document): string {
  const render = (block: DocumentBlock): string => {
    if (block.kind === 'heading') return `<h3>${escapeMarkup(block.text)}</h3>`;
    if (block.kind !== 'table') return `<p class="${block.tone ?? ''}">${escapeMarkup(block.text)}</p>`;
    const line = (tag: string, cells: readonly string[], tone = ''): string => {
      const cell = (content: string, column: number): string => {
        const span = column === cells.length - 1 ? block.head.length - column : 1;
        return `<${tag}${column < block.textColumns || span > 1 ? ' class="text"' : ''}${span > 1 ? ` colspan="${span}"` : ''}>${escapeMarkup(content)}</${tag}>`;
      };
      return `<tr class="${tone}">${cells.map(cell).join('')}</tr>`;
    };
    return scrolling(
      `<table><thead>${line('th', block.head)}</thead><tbody>${block.rows.map(({ cells, tone }) => line('td', cells, tone)).join('\n')}</tbody></table>`,
    );
  };
  return document.map(render).join('\n');
}

import { COLOURS } from '../scenes/marks.js';

/** A marker is scaled for the nearest of these widths of its picture, so that its size on the screen hardly varies. */
const STAGE_WIDTHS = [200, 240, 280, 330, 380, 450, 540, 640, 760, 900, 1080];

const PAGE = `
:root { color-scheme: light dark; --ink: #1c2028; --paper: #fff; --soft: #f3f4f7; --line: #d5d9e0; --quiet: #5a6270; --good: #14633f; --bad: #b3202f; --link: #1456b8; }
@media (prefers-color-scheme: dark) { :root { --ink: #e6e8ec; --paper: #15181e; --soft: #20252e; --line: #39404d; --quiet: #a3abb9; --good: #6fd6a2; --bad: #ff8d96; --link: #8ab9ff; } }
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 1rem 1rem 4rem; max-width: 78rem; font: 1rem/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); overflow-wrap: anywhere; }
h1 { font-size: clamp(1.2rem, 4vw, 1.6rem); line-height: 1.25; margin: .5rem 0; } h2 { font-size: 1.35rem; margin: 2.5rem 0 .8rem; border-bottom: 1px solid var(--line); }
h3 { font-size: 1.05rem; margin: 1.5rem 0 .3rem; } p { margin: .3rem 0; }
nav { display: flex; flex-wrap: wrap; gap: .1rem 1.1rem; margin-bottom: 1rem; } a { color: var(--link); } summary { cursor: pointer; margin-top: 1rem; }
.good { color: var(--good); } .bad { color: var(--bad); } .quiet { color: var(--quiet); } p.good, p.bad { font-weight: 600; } p.quiet { font-size: .9rem; }
.verdicts { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fit, minmax(min(100%, 22rem), 1fr)); }
.verdict { background: var(--soft); border-radius: .5rem; padding: .7rem 1rem; } .verdict h3 { margin-top: .2rem; }
.answer { margin-bottom: 1rem; border-left: .3rem solid var(--link); } .answer p:first-child { font-size: 1.2rem; line-height: 1.35; font-weight: 600; }
:focus-visible { outline: 3px solid #3d8bfd; outline-offset: 1px; }
button, select, input[type=search] { font: inherit; color: inherit; background: var(--soft); border: 1px solid var(--line); border-radius: .3rem; padding: .25rem .7rem; max-width: 100%; }
button { cursor: pointer; } button[aria-disabled=true] { opacity: .5; cursor: default; }
.controls { display: flex; flex-wrap: wrap; gap: .5rem 1rem; align-items: center; margin: .7rem 0; } label { max-width: 100%; }
.transport { gap: .5rem; } .transport [name=position] { flex: 1 1 10rem; accent-color: var(--link); }
[hidden] { display: none !important; }`;

const CHARTS = `
.columns { display: grid; gap: 1.5rem 2rem; grid-template-columns: repeat(auto-fill, minmax(min(100%, 34rem), 1fr)); align-items: start; }
.columns + .columns { margin-top: 2rem; } .columns.three { grid-template-columns: repeat(auto-fill, minmax(min(100%, 21rem), 1fr)); }
.chart { container-type: inline-size; } .chart > svg { display: block; width: 100%; height: auto; overflow: visible; }
.chart > .wide { max-width: 40rem; } .chart > .narrow { max-width: 25rem; display: none; }
@container (width < 34rem) { .chart > .wide { display: none; } .chart > .narrow { display: block; } }`;

const TABLES = `
.scroll { overflow: auto; max-height: 80vh; width: fit-content; max-width: 100%; margin: .5rem 0; border: 1px solid var(--line); border-radius: .3rem; }
table { border-collapse: separate; border-spacing: 0; font-size: .875rem; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .5rem; border-bottom: 1px solid var(--line); text-align: right; white-space: nowrap; background: var(--paper); }
th { position: sticky; top: 0; z-index: 1; background: var(--soft); white-space: normal; overflow-wrap: normal; vertical-align: bottom; line-height: 1.25; }
tbody tr:hover td { background: var(--soft); } .text, .name { text-align: left; }
.name { position: sticky; left: calc(var(--left) * .55rem); --size: calc(var(--width) * .55rem); width: var(--size); min-width: var(--size); max-width: var(--size); white-space: normal; }
p.sideways { font-size: .8rem; margin-top: -.3rem; text-align: right; }
th.name { z-index: 2; } .name:not(.folded) { border-right: 1px solid var(--line); }
th button { width: max-content; max-width: 6.2rem; border: 0; background: none; padding: 0; font-weight: 600; text-align: inherit; text-decoration: underline dotted var(--quiet); text-underline-offset: .2em; }
th[aria-sort=ascending] button::after { content: '\\a0▲' / ''; } th[aria-sort=descending] button::after { content: '\\a0▼' / ''; }
@media (width < 52rem) {
  .folded { display: none; } .name { left: 0; --size: min(40vw, max(8rem, var(--width) * .55rem)); line-height: 1.25; }
  [data-folded]::before { content: attr(data-folded); display: block; font-size: .75rem; font-weight: 400; color: var(--quiet); }
}`;

const MAPS = `
figure { margin: 0; } .routes { display: flex; flex-wrap: wrap; gap: 0 2rem; }
.route { --least: 17rem; flex: 1 1 calc(var(--pictures) * (var(--least) + 1rem)); max-width: calc(var(--pictures) * 26rem); min-width: 0; } .route:is(.tours, .detailed) { --least: 22rem; max-width: calc(var(--pictures) * 38rem); }
.maps { display: grid; gap: 0 1rem; grid-template-columns: repeat(auto-fit, minmax(min(100%, var(--least)), 1fr)); }
.maps figure { display: grid; grid-row: span 3; grid-template-rows: subgrid; gap: 0; align-items: start; } figcaption { font-size: .9rem; align-self: end; margin-top: .6rem; }
.stage .path { vector-effect: non-scaling-stroke; stroke-width: 3px; } .tours .path { stroke-width: 2px; }
.stage .halo { vector-effect: non-scaling-stroke; stroke-width: 5px; } .stage .turns { vector-effect: non-scaling-stroke; stroke-width: 7px; }
.stage { position: relative; container-type: inline-size; width: 100%; max-width: calc(75vh * var(--across) / var(--down)); margin: .4rem 0; background: ${COLOURS.ground}; outline: 1px solid var(--line); }
.stage svg { position: relative; display: block; width: 100%; height: auto; overflow: visible; }
.stage canvas { position: absolute; width: 100%; height: 100%; image-rendering: pixelated; } #plans canvas { top: 0; image-rendering: auto; }
.marker { transform: scale(calc(var(--across) / var(--pixels, 160))); }
${STAGE_WIDTHS.map((width) => `@container (width >= ${width}px) { .marker { --pixels: ${width}; } }`).join('\n')}
.key, .stops { display: flex; flex-wrap: wrap; gap: .3rem 1rem; list-style: none; padding: 0; margin: .5rem 0; font-size: .875rem; color: var(--quiet); }
.key li { display: flex; gap: .4rem; align-items: center; } .key svg { flex: none; width: 22px; height: 22px; }
.stops { gap: 0 .8rem; margin: 0; font-size: .8rem; } .stops b { color: var(--ink); }`;

export const STYLE = PAGE + CHARTS + TABLES + MAPS;

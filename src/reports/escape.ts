import { visible } from './document.js';

/** The result is safe in HTML and SVG, as text or in an attribute. */
export function escapeMarkup(text: string): string {
  return visible(text).replace(/[&<>"'\ufffe\uffff]/g, (character) =>
    character > '\uff00' ? '\ufffd' : `&#${character.charCodeAt(0)};`,
  );
}

export const isPng = (head: string): boolean => /^.PNG\r\n/s.test(head);
/** The zeros are the high bytes of a number in the header, which no text has. */
export const isBmp = (head: string): boolean => /^BM.{1,16}\0\0/s.test(head);
export const isPgm = (head: string): boolean => /^\s*P[25]\s+[#\d]/.test(head);
export const isRosMap = (head: string): boolean =>
  /^\s*["']?image["']?\s*:/m.test(head) && /^\s*["']?(resolution|free_thresh)["']?\s*:/m.test(head);

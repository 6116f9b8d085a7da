// Speaks to the editor whose panel frames the page, if one does.

export const isInEditor = parent !== window;

/**
 * Asks it to show the first of these places that it can.
 * @param {Remark[]} remarks
 */
export function showInEditor(remarks) {
  const places = remarks.map(({ file, line, column }) => ({ file, line, column }));
  // An editor's origin is new each time, but the server lets only one who has the token frame the page.
  if (isInEditor) parent.postMessage({ places }, "*");
}

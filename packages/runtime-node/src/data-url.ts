/** In base64, which Node decodes several times faster than escapes. The build leaves only ASCII in a bootstrap. */
export function toDataUrl(source: string): string {
  return `data:text/javascript;base64,${btoa(source)}`;
}

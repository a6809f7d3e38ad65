import { createHash } from 'node:crypto';

/** The build puts the bundle of `src/page` here. */
declare const PAGE_SCRIPT: string;
declare const PAGE_STYLE: string;

const script = PAGE_SCRIPT;
const style = PAGE_STYLE;

/** One file with no links, so that it works under any path. */
export const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>fyflow inspector</title>
<link rel="icon" href="data:,">
<style>${style}</style>
<div id="app"></div>
<script type="module">${script}</script>
</html>`;

const hashOf = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** The page may run its own script, and talk to its own server. */
export function contentSecurityPolicy(): string {
  return [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(style)}`,
    "connect-src 'self'",
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}

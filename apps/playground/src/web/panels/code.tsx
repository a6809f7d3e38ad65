import { Panel } from '@fyflow/panels';
import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import Prism, { type Grammar, type TokenStream } from 'prismjs';

function paint(tokens: TokenStream): ComponentChildren {
  if (typeof tokens === 'string') return tokens;
  return Array.isArray(tokens) ? tokens.map(paint) : <span class={tokens.type}>{paint(tokens.content)}</span>;
}

export function Code({ code }: { code: string }) {
  const painted = useMemo(() => paint(Prism.tokenize(code, Prism.languages.javascript as Grammar)), [code]);
  return (
    <Panel title="The code" area="code" aside={<code>npm install fyflow-scheduler</code>}>
      <pre>{painted}</pre>
    </Panel>
  );
}

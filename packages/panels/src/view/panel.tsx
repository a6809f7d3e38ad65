import type { ComponentChildren } from 'preact';

interface PanelProps {
  title: string;
  /** Its place in the page's grid. */
  area: string;
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Panel({ title, area, aside, children }: PanelProps) {
  return (
    <section class={`panel ${area}`} style={{ gridArea: area }} aria-label={title}>
      <header>
        <h3>{title}</h3>
        {aside}
      </header>
      {children}
    </section>
  );
}

export function Swatch({ color, children }: { color: string; children: ComponentChildren }) {
  return (
    <span class="swatch" style={{ '--color': color }}>
      {children}
    </span>
  );
}

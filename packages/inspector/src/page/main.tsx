import '@fyflow/panels/theme.css';
import '@fyflow/panels/panels.css';
import './page.css';
import { render } from 'preact';
import { App } from './app.tsx';
import { poll } from './poll.ts';
import { Remote } from './remote.ts';

const remote = new Remote();
const draw = (): void => render(<App remote={remote} />, document.getElementById('app') as HTMLElement);

draw();
poll((news) => {
  remote.hear(news);
  draw();
});

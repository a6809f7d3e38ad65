import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import '@fyflow/panels/theme.css';
import './styles/page.css';
import '@fyflow/panels/panels.css';
import './styles/scenes.css';
import { render } from 'preact';
import { App } from './app.tsx';

render(<App />, document.getElementById('app') as HTMLElement);

import { useEffect, useState } from 'preact/hooks';
import { AdaptiveView } from './adaptive/view.tsx';
import { FailureView } from './failure/view.tsx';
import logo from './logo.svg';
import { QuotasView } from './quotas/view.tsx';
import { ThreadsView } from './threads/view.tsx';

const SCENES = [
  { hash: '#threads', name: 'Threads', View: ThreadsView },
  { hash: '#quotas', name: 'Quotas', View: QuotasView },
  { hash: '#adaptive', name: 'Adaptive', View: AdaptiveView },
  { hash: '#failure', name: 'Failure', View: FailureView },
] as const;

export function App() {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    window.onhashchange = () => setHash(location.hash);
  }, []);
  const current = SCENES.find((scene) => scene.hash === hash) ?? SCENES[0];
  useEffect(() => {
    document.title = `${current.name} · fyflow playground`;
  }, [current]);

  return (
    <>
      <header class="masthead">
        <h1>
          <img src={logo} alt="" width="28" height="28" />
          fyflow <span>playground</span>
        </h1>
        <nav class="segments" aria-label="Scenes">
          {SCENES.map((scene) => (
            <a key={scene.hash} href={scene.hash} aria-current={scene === current ? 'page' : undefined}>
              {scene.name}
            </a>
          ))}
        </nav>
        <p>Tasks on pools of workers, under limits that hold. All of it runs in this tab.</p>
      </header>
      <current.View />
    </>
  );
}

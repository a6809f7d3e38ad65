import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { execa } from 'execa';
import type { Site } from './browser-site.ts';
import { Project } from './install.ts';
import { findProgram } from './programs.ts';

/**
 * Opens a page in a fresh headless Firefox, and resolves to the JSON that the page posts to `/report`.
 * Playwright drives only its own build of Firefox, hence no driver.
 */
export async function reportFromFirefox(site: Site, path: string): Promise<unknown> {
  using profile = new Project('fyflow-firefox-');
  // Whatever Firefox would fetch for itself is sent to the site, which has none of it.
  const preferences = {
    'network.proxy.type': 1,
    'network.proxy.http': '127.0.0.1',
    'network.proxy.http_port': site.port,
    'network.proxy.ssl': '127.0.0.1',
    'network.proxy.ssl_port': site.port,
    'network.proxy.failover_direct': false,
    'network.proxy.allow_bypass': false,
    'network.dns.disabled': true,
    'network.trr.mode': 5,
    'network.captive-portal-service.enabled': false,
    'network.connectivity-service.enabled': false,
  };
  const lines = Object.entries(preferences).map((entry) => `user_pref(${JSON.stringify(entry).slice(1, -1)});`);
  profile.write({ 'user.js': lines.join('\n') });

  const args = ['--headless', '--no-remote', '--profile', profile.folder, site.url + path];
  const firefox = execa(findProgram('firefox'), args, {
    env: { HOME: profile.folder },
    timeout: 120_000,
    reject: false,
  });
  try {
    return await new Promise((resolve, reject) => {
      firefox.then(({ stderr }) => reject(new Error(`Firefox ended with no report. It printed: ${stderr}`)));
      site.server.on('request', (request: IncomingMessage, response: ServerResponse) => {
        if (request.method !== 'POST') return;
        if (request.url === '/report') resolve(json(request).finally(() => response.end()));
        else response.writeHead(404).end();
      });
    });
  } finally {
    firefox.kill();
    await firefox;
  }
}

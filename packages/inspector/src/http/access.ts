import { randomBytes, timingSafeEqual } from 'node:crypto';
import { labels, refuse } from '@fyflow/core/support';

export const LOOPBACK_HOSTS: readonly string[] = ['127.0.0.1', 'localhost', '[::1]'];

const HOST = /^([\w.-]+|\[[\da-f:.]+\])(?::\d+)?$/i;

/** Without its port, which a tunnel or a proxy changes. */
export function hostName(host: string | undefined): string | undefined {
  return HOST.exec(host ?? '')?.[1]?.toLowerCase();
}

export function checkHosts(name: string, value: unknown): string[] {
  const hosts = labels(name, value);
  if (hosts.length === 0) refuse(name, value, 'an array of at least one host name');
  return hosts.map((host, index) =>
    hostName(host) === host.toLowerCase()
      ? host.toLowerCase()
      : refuse(`${name}[${index}]`, host, 'a host name with no scheme, port or wildcard, such as "admin.example.com"'),
  );
}

export function createToken(): string {
  return randomBytes(24).toString('base64url');
}

export function isToken(given: string | null, token: string): boolean {
  const [a, b] = [Buffer.from(given ?? ''), Buffer.from(token)];
  return a.length === b.length && timingSafeEqual(a, b);
}

import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa, type ResultPromise } from 'execa';
import getPort from 'get-port';
import { Redis } from 'ioredis';
import { onTestFinished } from 'vitest';
import { findProgram } from './programs.ts';

const DURABLE = ['--appendonly', 'yes', '--appendfsync', 'always', '--maxmemory-policy', 'noeviction'];
const SLOTS = 16_384;

export type Server = 'redis' | 'valkey';

/** A redis-server of the test's own, on a free loopback port. */
export class RedisServer {
  readonly connection: { host: string; port: number };
  readonly #folder = mkdtempSync(join(tmpdir(), 'fyflow-redis-'));
  readonly #args: string[];
  readonly #program: Server;
  #process: ResultPromise | undefined;

  private constructor(port: number, args: string[], program: Server) {
    this.#program = program;
    this.connection = { host: '127.0.0.1', port };
    this.#args = [...args, '--bind', '127.0.0.1', '--port', String(port), '--dir', this.#folder];
  }

  static async start(args = DURABLE, program: Server = 'redis'): Promise<RedisServer> {
    const server = new RedisServer(await getPort({ host: '127.0.0.1' }), args, program);
    await server.revive();
    return server;
  }

  /** The three shards of a Redis Cluster. */
  static async startCluster(): Promise<RedisServer[]> {
    const servers: RedisServer[] = [];
    const buses: string[] = [];
    while (servers.length < 3) {
      buses.push(String(await getPort({ host: '127.0.0.1' })));
      servers.push(await RedisServer.start(['--save', '', '--cluster-enabled', 'yes', '--cluster-port', buses.at(-1)]));
    }
    const clients = servers.map(({ connection }) => new Redis(connection));
    const slots = Array.from({ length: SLOTS }, (_, slot) => slot);
    for (const [index, client] of clients.entries()) {
      await client.call('CLUSTER', 'ADDSLOTS', ...slots.filter((slot) => Math.floor((3 * slot) / SLOTS) === index));
      await client.call('CLUSTER', 'MEET', '127.0.0.1', servers[0].connection.port, buses[0]);
    }
    for (const client of clients) {
      while (!/cluster_state:ok/.test(await client.cluster('INFO')));
      client.disconnect();
    }
    return servers;
  }

  /** Starts it on the same port and files. */
  async revive(): Promise<void> {
    this.#process = execa(findProgram(this.#program), this.#args, { reject: false });
    let log = '';
    await new Promise<void>((resolve, reject) => {
      this.#process.stdout.on('data', (text) => {
        log += text;
        if (log.includes('Ready to accept connections')) resolve();
      });
      this.#process.then(() => reject(new Error(`redis-server ended:\n${log}`)));
    });
  }

  async kill(): Promise<void> {
    this.#process.kill('SIGKILL');
    await this.#process;
  }

  /** Makes it the replica of a master that never answers, as in a failover, until the returned function is called. */
  async refuseWrites(): Promise<() => Promise<void>> {
    const master = createServer((socket) => socket.on('error', () => {}));
    await once(master.listen(0, '127.0.0.1'), 'listening');
    const client = new Redis(this.connection);
    await client.replicaof('127.0.0.1', (master.address() as AddressInfo).port);
    return async () => {
      await client.replicaof('NO', 'ONE');
      client.disconnect();
      master.close();
    };
  }

  async remove(): Promise<void> {
    await this.kill();
    rmSync(this.#folder, { recursive: true });
  }
}

/** A Redis that one test may stop. */
export async function ownRedis(args?: string[]): Promise<RedisServer> {
  const redis = await RedisServer.start(args);
  onTestFinished(() => redis.remove());
  return redis;
}

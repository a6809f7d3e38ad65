// A module of functions, for the programs beside it.
import type { TaskWorkerContext } from 'fyflow-scheduler';

export declare function thumbnail(path: string, context: TaskWorkerContext): Promise<Buffer>;
export declare function probe(id: number): { width: number };
export declare function count(): number;
export declare function tiles(path: string): AsyncGenerator<Buffer, 'end'>;
export declare function rows(height: number): Generator<number, 'end'>;
export declare function download(url: string): Promise<ReadableStream<Buffer>>;
export declare function setup(config: { quality: number }): void;
export declare function teardown(): void;
export declare const VERSION: string;

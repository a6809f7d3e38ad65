import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import * as fyflow from 'fyflow-scheduler';
import { describe, test } from 'vitest';
import { CAPABILITIES, CASE_NAMES, runCase } from '../contract/index.js';

const libraryUrl = pathToFileURL(createRequire(import.meta.url).resolve('fyflow-scheduler')).href;

describe.each([
  ['inline', CAPABILITIES.inline, { inline: true }],
  ['on threads', CAPABILITIES.thread, {}],
])('the contract, %s', (_, can, mode) => {
  const createPool = (url, options) => new fyflow.WorkerManager(url, { ...options, ...mode });
  const createModulePool = (url, options) => fyflow.WorkerManager.module(url, { ...options, ...mode });
  for (const name of CASE_NAMES)
    test(name, () => runCase(name, { fyflow, libraryUrl, can, createPool, createModulePool }));
});

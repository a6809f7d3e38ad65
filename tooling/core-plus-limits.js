// What the size budget measures: every export of both, and no runtime.
export * as core from '../packages/core/dist/index.js';
export * as limits from '../packages/limits/dist/index.js';

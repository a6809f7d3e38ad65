/** Structured clone refuses a proxy. Browsers have no way to tell one. */
export const isProxy = /* @__PURE__ */ (() => globalThis.process?.getBuiltinModule?.('util').types.isProxy)();

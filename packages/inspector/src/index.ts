export { createInspectorHandler, type InspectorHandler, type InspectorHandlerOptions } from './http/handler.ts';
export { type Inspector, type InspectorOptions, serveInspector } from './http/serve.ts';

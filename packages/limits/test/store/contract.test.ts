import { backendContract } from './contract.ts';
import { MemoryBackend } from './memory-backend.ts';

backendContract('memory', () => {
  const backend = new MemoryBackend();
  return (request, now) => backend.apply(request, now);
});

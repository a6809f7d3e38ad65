import { get } from 'node:http';
import { RetryAfterError } from 'fyflow-scheduler';

export default class {
  async run(url, { signal }) {
    const response = await new Promise((resolve, reject) => get(url, { signal }, resolve).on('error', reject));
    response.resume();
    if (response.statusCode === 429) throw new RetryAfterError(response.headers['retry-after']);
  }
}

import { expect, onTestFinished, test, vi } from 'vitest';
import { startProgress } from '../../src/cli/progress.ts';

test('the bar comes back after a message, though no file has been finished meanwhile', async () => {
  let screen = '';
  const terminal = { isTTY: true, write: (text) => (screen += text), clearLine() {}, cursorTo() {} };
  vi.spyOn(process, 'stderr', 'get').mockReturnValue(terminal as never);
  vi.spyOn(console, 'error').mockImplementation(() => (screen = ''));
  const progress = await startProgress(2, { visible: true });
  onTestFinished(() => {
    progress.stop();
    vi.restoreAllMocks();
  });
  await expect.poll(() => screen, { timeout: 20_000 }).toContain('0/2 files');
  progress.log('warning');
  await expect.poll(() => screen, { timeout: 20_000 }).toContain('0/2 files');
});

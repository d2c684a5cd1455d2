/** The progress of a batch, on standard error. */
export interface Progress {
  advance(): void;
  /** Prints a line above the bar. */
  log(line: string): void;
  stop(): void;
}

export async function startProgress(total: number, { visible }: { visible: boolean }): Promise<Progress> {
  if (!visible) return { advance() {}, log: (line) => console.error(line), stop() {} };

  const { MultiBar, Presets } = await import('cli-progress');
  const format = '{bar} {value}/{total} files, {eta_formatted} left';
  // Line wrapping is left as it is, so that an interrupted run has nothing to restore. `log` wipes the bar, which
  // would otherwise be drawn again only once it had changed.
  const options = { format, etaBuffer: 200, linewrap: true, forceRedraw: true, clearOnComplete: true };
  const bars = new MultiBar(options, Presets.shades_classic);
  const bar = bars.create(total, 0);
  return {
    advance: () => bar.increment(),
    log(line) {
      process.stderr.clearLine(0);
      process.stderr.cursorTo(0);
      console.error(line);
    },
    stop: () => bars.stop(),
  };
}

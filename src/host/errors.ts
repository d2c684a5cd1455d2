/** The base of every error that Tilewright throws because of its input or of the machine. */
export class TilewrightError extends Error {
  override name = 'TilewrightError';
}

/** The input is past a stated limit. The message says which option raises it. */
export class LimitError extends TilewrightError {
  override name = 'LimitError';
  /** The name of the limit, as it is spelled in the options. */
  readonly limit: string;

  constructor(limit: string, message: string) {
    super(message);
    this.limit = limit;
    // Until the stack is read, V8 keeps each frame's `this` alive, and here those may be hundreds of megabytes.
    this.stack = this.stack?.toString();
  }
}

/** Runs a recursive walk of `subject`. One too deep for the stack that is left is past the nesting limit. */
export function withinStack<Result>(subject: string, walk: () => Result): Result {
  try {
    return walk();
  } catch (error) {
    if (!(error instanceof Error && /call stack|too much recursion/i.test(error.message))) throw error;
    throw new LimitError('nesting', `${subject} is nested too deeply for the stack`);
  }
}

/** A back end could not be opened, or could not do its work. */
export class BackendError extends TilewrightError {
  override name = 'BackendError';
}

/** A buffer could not be allocated. The back end is still good for smaller work. */
export class OutOfMemoryError extends BackendError {
  override name = 'OutOfMemoryError';
}

/** The back end's device is gone, and its buffers with it. Open another. */
export class DeviceLostError extends BackendError {
  override name = 'DeviceLostError';
}

/** Told of each thing that was skipped or replaced. */
export type WarningHandler = (warning: { message: string }) => void;

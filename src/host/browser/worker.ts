// The entry of a web worker.
import { createAssignee, type Assignment } from '../job.ts';

const assign = createAssignee();
addEventListener('message', ({ data }: MessageEvent<Assignment>) => assign(data));

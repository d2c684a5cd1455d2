// The entry of a worker thread.
import { parentPort } from 'node:worker_threads';
import { createAssignee } from '../job.ts';

parentPort?.on('message', createAssignee());

import { type PathDataError, scanPathData } from '../../geometry/path-data.ts';
import { Path } from '../../geometry/path.ts';
import type { Budget } from '../budget.ts';

const LONG_DATA = 2 ** 20;
const MOST_WORK_PER_CHARACTER = 4;

/** An arc of a vast radius is up to a hundred cubics from a few characters. Those beyond the usual are charged this. */
const WORK_PER_EXTRA_CUBIC = 64;
const USUAL_CUBICS = 8;

/** As `Path.parse`. A path is charged once it is read, so one that could take gigabytes by then is stopped here. */
export function readPathData(data: string, budget: Budget, onError?: (error: PathDataError) => void): Path {
  if (data.length > LONG_DATA) budget.check('work', budget.work + data.length * MOST_WORK_PER_CHARACTER);
  const path = new Path();
  const error = scanPathData(data, path, (cubics) => {
    if (cubics > USUAL_CUBICS) budget.spend(0, (cubics - USUAL_CUBICS) * WORK_PER_EXTRA_CUBIC);
  });
  if (error) onError?.(error);
  return path;
}

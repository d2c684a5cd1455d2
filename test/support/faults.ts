import { vi } from 'vitest';

/**
 * Makes the next buffer whose label matches fail as WebGPU specifies for want of memory, which a driver cannot be
 * made to do on demand: the buffer is invalid, and the innermost out-of-memory scope reports it later.
 * @returns Whether that has happened yet.
 */
export function failNextAllocation(device: GPUDevice, label = /./) {
  const [create, push, pop] = ['createBuffer', 'pushErrorScope', 'popErrorScope'].map((name) =>
    device[name].bind(device),
  );
  const scopes = [];
  let hasFailed = false;
  vi.spyOn(device, 'createBuffer').mockImplementation((descriptor) => {
    if (hasFailed || !label.test(descriptor.label)) return create(descriptor);
    hasFailed = true;
    scopes.findLast(({ filter }) => filter === 'out-of-memory').error = { message: 'out of memory' };
    return create({ ...descriptor, usage: 0 });
  });
  vi.spyOn(device, 'pushErrorScope').mockImplementation((filter) => {
    scopes.push({ filter });
    push(filter);
  });
  vi.spyOn(device, 'popErrorScope').mockImplementation(() => {
    const { error } = scopes.pop();
    return pop().then((real) => error ?? real);
  });
  return () => hasFailed;
}

// Commands for a back end, made without a graph.

export const whole = (buffer) => ({ buffer, byteOffset: 0, bytes: buffer.bytes });

export function upload(backend, data) {
  const buffer = backend.createBuffer('test', data.byteLength);
  backend.write(buffer, 0, data);
  return buffer;
}

/** `bindings` is by name, and `workgroups` is one to three numbers. */
export function dispatch(kernel, bindings, workgroups) {
  const [x, y = 1, z = 1] = [workgroups].flat();
  const ordered = kernel.bindings.map(({ name }) => bindings[name]);
  return { kind: 'dispatch', label: kernel.name, kernel, bindings: ordered, workgroups: [x, y, z] };
}

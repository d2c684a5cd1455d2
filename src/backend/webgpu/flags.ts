// The values that the WebGPU specification gives its flags. Dawn does not make them global, as browsers do.

export const BufferUsage = {
  MAP_READ: 0x01,
  MAP_WRITE: 0x02,
  COPY_SRC: 0x04,
  COPY_DST: 0x08,
  UNIFORM: 0x40,
  STORAGE: 0x80,
  QUERY_RESOLVE: 0x200,
} as const;

export const MapMode = { READ: 0x1, WRITE: 0x2 } as const;

export const ShaderStage = { COMPUTE: 0x4 } as const;

export const TextureUsage = { STORAGE_BINDING: 0x08, RENDER_ATTACHMENT: 0x10 } as const;

import { BackendError } from '../../host/errors.ts';
import { BufferUsage, TextureUsage } from './flags.ts';
import type { DeviceHealth } from './health.ts';

/** Packed RGBA8 pixels at the start of a buffer, and where in a texture they go. */
export interface PresentRegion {
  readonly width: number;
  readonly height: number;
  /** The distance between the buffer's rows, in pixels. */
  readonly rowPixels: number;
  readonly x: number;
  readonly y: number;
}

// This is the one shader that touches a texture, so it is no kernel and has no WebAssembly form.
const SHADER = /* wgsl */ `
struct Region { origin: vec2u, row_pixels: u32 }

/// Whether the target encodes what is written to it as sRGB, which the pixels already are.
override ENCODES = false;

@group(0) @binding(0) var<uniform> region: Region;
@group(0) @binding(1) var<storage, read> pixels: array<u32>;

/// One triangle that covers the target.
@vertex fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(corner & 1u, corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment fn fetch(@builtin(position) position: vec4f) -> @location(0) vec4f {
  let pixel = vec2u(position.xy) - region.origin;
  let color = unpack4x8unorm(pixels[pixel.y * region.row_pixels + pixel.x]);
  if !ENCODES {
    return color;
  }
  let curved = pow((color.rgb + 0.055) / 1.055, vec3f(2.4));
  return vec4f(select(curved, color.rgb / 12.92, color.rgb <= vec3f(0.04045)), color.a);
}`;

const COPY_ROW_ALIGNMENT = 256;

/**
 * Puts pixels into textures. It copies where it can, since a GPU that is made for compute draws slowly; a draw
 * converts to any colour format and takes any row length.
 */
export class Presenter {
  readonly #device: GPUDevice;
  readonly #region: GPUBuffer;
  readonly #pipelines = new Map<GPUTextureFormat, GPURenderPipeline>();

  constructor(device: GPUDevice, health: DeviceHealth) {
    this.#device = device;
    this.#region = health.allocate({ label: 'region', size: 16, usage: BufferUsage.UNIFORM | BufferUsage.COPY_DST });
  }

  present(pixels: GPUBuffer, region: PresentRegion, texture: GPUTexture): void {
    const { width, height, rowPixels, x, y } = region;
    if (!(texture.usage & TextureUsage.RENDER_ATTACHMENT)) {
      throw new BackendError('A texture to draw into needs the usage RENDER_ATTACHMENT');
    }
    // WebGPU would report these only later, and not to the caller, who would be left with a blank texture.
    if (/int$|^depth|^stencil/.test(texture.format) || texture.sampleCount > 1 || texture.dimension !== '2d') {
      throw new BackendError('A texture to draw into must be 2D, of one sample, and in a unorm or float colour format');
    }
    if (x + width > texture.width || y + height > texture.height) {
      const size = `${texture.width}×${texture.height}`;
      throw new BackendError(`${width}×${height} pixels at ${x}, ${y} do not fit in a texture of ${size}`);
    }
    const encoder = this.#device.createCommandEncoder();
    const bytesPerRow = 4 * rowPixels;
    const isCopyable = texture.format.startsWith('rgba8unorm') && (texture.usage & TextureUsage.COPY_DST) !== 0;
    if (isCopyable && bytesPerRow % COPY_ROW_ALIGNMENT === 0) {
      encoder.copyBufferToTexture({ buffer: pixels, bytesPerRow }, { texture, origin: [x, y] }, [width, height]);
    } else this.#draw(encoder, pixels, region, texture);
    this.#device.queue.submit([encoder.finish()]);
  }

  dispose(): void {
    this.#region.destroy();
  }

  #draw(encoder: GPUCommandEncoder, pixels: GPUBuffer, region: PresentRegion, texture: GPUTexture): void {
    const { width, height, rowPixels, x, y } = region;
    const device = this.#device;
    const pipeline = this.#pipeline(texture.format);
    const entries = [this.#region, pixels].map((buffer, binding) => ({ binding, resource: { buffer } }));
    const view = texture.createView({ dimension: '2d', mipLevelCount: 1, arrayLayerCount: 1 });
    const whole = width === texture.width && height === texture.height;

    device.queue.writeBuffer(this.#region, 0, Uint32Array.of(x, y, rowPixels));
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view, loadOp: whole ? 'clear' : 'load', storeOp: 'store' }],
    });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.setScissorRect(x, y, width, height);
    pass.draw(3);
    pass.end();
  }

  #pipeline(format: GPUTextureFormat): GPURenderPipeline {
    let pipeline = this.#pipelines.get(format);
    if (!pipeline) {
      const module = this.#device.createShaderModule({ label: 'present', code: SHADER });
      const fragment = { module, targets: [{ format }], constants: { ENCODES: Number(format.endsWith('-srgb')) } };
      pipeline = this.#device.createRenderPipeline({ label: 'present', layout: 'auto', vertex: { module }, fragment });
      this.#pipelines.set(format, pipeline);
    }
    return pipeline;
  }
}

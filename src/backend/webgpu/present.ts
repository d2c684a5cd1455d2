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

/** The pixels of a workgroup. A device in compatibility mode may allow no more than 128. */
const [BLOCK_WIDTH, BLOCK_HEIGHT] = [16, 8];

// This is the one shader that touches a texture, so it is no kernel and has no WebAssembly form.
const SHADER = /* wgsl */ `
struct Region { origin: vec2u, size: vec2u, row_pixels: u32 }

/// Whether the target encodes what is written to it as sRGB, which the pixels already are.
override ENCODES = false;

@group(0) @binding(0) var<uniform> region: Region;
@group(0) @binding(1) var<storage, read> pixels: array<u32>;
@group(0) @binding(2) var storage_target: texture_storage_2d<rgba8unorm, write>;

fn color_at(pixel: vec2u) -> vec4f {
  return unpack4x8unorm(pixels[pixel.y * region.row_pixels + pixel.x]);
}

@compute @workgroup_size(${BLOCK_WIDTH}, ${BLOCK_HEIGHT}) fn store(@builtin(global_invocation_id) id: vec3u) {
  if all(id.xy < region.size) {
    textureStore(storage_target, region.origin + id.xy, color_at(id.xy));
  }
}

/// One triangle that covers the target.
@vertex fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(corner & 1u, corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment fn fetch(@builtin(position) position: vec4f) -> @location(0) vec4f {
  let color = color_at(vec2u(position.xy) - region.origin);
  if !ENCODES {
    return color;
  }
  let curved = pow((color.rgb + 0.055) / 1.055, vec3f(2.4));
  return vec4f(select(curved, color.rgb / 12.92, color.rgb <= vec3f(0.04045)), color.a);
}`;

const REGION_BYTES = 24;

/** How one texture is written to. A texture that is kept from frame to frame keeps these too. */
interface Target {
  readonly view: GPUTextureView;
  bound?: { readonly pixels: GPUBuffer; readonly group: GPUBindGroup };
}

/**
 * Puts pixels into textures. A compute pass stores them where the texture allows it, which on a GPU that is made for
 * compute is ten times as fast as a copy or a draw. A draw converts to any colour format.
 */
export class Presenter {
  readonly #device: GPUDevice;
  readonly #module: GPUShaderModule;
  readonly #region: GPUBuffer;
  /** What `#region` holds. */
  #regionKey = '';
  readonly #targets = new WeakMap<GPUTexture, Target>();
  readonly #drawPipelines = new Map<GPUTextureFormat, GPURenderPipeline>();
  #storePipeline: GPUComputePipeline | undefined;

  constructor(device: GPUDevice, health: DeviceHealth) {
    const usage = BufferUsage.UNIFORM | BufferUsage.COPY_DST;
    this.#device = device;
    this.#module = device.createShaderModule({ label: 'present', code: SHADER });
    this.#region = health.allocate({ label: 'region', size: REGION_BYTES, usage });
  }

  present(pixels: GPUBuffer, region: PresentRegion, texture: GPUTexture): void {
    const { queue } = this.#device;
    const target = this.#targetOf(texture);
    checkFits(region, texture);
    const words = Uint32Array.of(region.x, region.y, region.width, region.height, region.rowPixels);
    if (words.join() !== this.#regionKey) queue.writeBuffer(this.#region, 0, words);
    this.#regionKey = words.join();
    const encoder = this.#device.createCommandEncoder();
    if (isStorable(texture)) this.#store(encoder, pixels, region, target);
    else this.#draw(encoder, pixels, region, target, texture);
    queue.submit([encoder.finish()]);
  }

  dispose(): void {
    this.#region.destroy();
  }

  #targetOf(texture: GPUTexture): Target {
    let target = this.#targets.get(texture);
    if (!target) {
      checkTexture(texture);
      target = { view: texture.createView({ dimension: '2d', mipLevelCount: 1, arrayLayerCount: 1 }) };
      this.#targets.set(texture, target);
    }
    return target;
  }

  #store(encoder: GPUCommandEncoder, pixels: GPUBuffer, { width, height }: PresentRegion, target: Target): void {
    const compute = { module: this.#module };
    this.#storePipeline ??= this.#device.createComputePipeline({ label: 'present', layout: 'auto', compute });
    const pass = encoder.beginComputePass();
    pass.setPipeline(this.#storePipeline);
    pass.setBindGroup(0, this.#bind(this.#storePipeline, target, pixels, target.view));
    pass.dispatchWorkgroups(Math.ceil(width / BLOCK_WIDTH), Math.ceil(height / BLOCK_HEIGHT));
    pass.end();
  }

  #draw(
    encoder: GPUCommandEncoder,
    pixels: GPUBuffer,
    region: PresentRegion,
    target: Target,
    texture: GPUTexture,
  ): void {
    const { width, height, x, y } = region;
    const pipeline = this.#drawPipeline(texture.format);
    const whole = width === texture.width && height === texture.height;
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: target.view, loadOp: whole ? 'clear' : 'load', storeOp: 'store' }],
    });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, this.#bind(pipeline, target, pixels));
    pass.setScissorRect(x, y, width, height);
    pass.draw(3);
    pass.end();
  }

  #drawPipeline(format: GPUTextureFormat): GPURenderPipeline {
    let pipeline = this.#drawPipelines.get(format);
    if (!pipeline) {
      const module = this.#module;
      const fragment = { module, targets: [{ format }], constants: { ENCODES: Number(format.endsWith('-srgb')) } };
      pipeline = this.#device.createRenderPipeline({ label: 'present', layout: 'auto', vertex: { module }, fragment });
      this.#drawPipelines.set(format, pipeline);
    }
    return pipeline;
  }

  #bind(pipeline: GPUPipelineBase, target: Target, pixels: GPUBuffer, ...views: GPUTextureView[]): GPUBindGroup {
    if (target.bound?.pixels !== pixels) {
      const resources = [{ buffer: this.#region }, { buffer: pixels }, ...views];
      const entries = resources.map((resource, binding) => ({ binding, resource }));
      target.bound = {
        pixels,
        group: this.#device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }),
      };
    }
    return target.bound.group;
  }
}

const isStorable = ({ format, usage }: GPUTexture): boolean =>
  format === 'rgba8unorm' && (usage & TextureUsage.STORAGE_BINDING) !== 0;

/** WebGPU would refuse these too, in words about a pipeline that the caller never made. */
function checkTexture(texture: GPUTexture): void {
  if (!isStorable(texture) && !(texture.usage & TextureUsage.RENDER_ATTACHMENT)) {
    throw new BackendError(
      'A texture to draw into needs the usage RENDER_ATTACHMENT, or STORAGE_BINDING if rgba8unorm',
    );
  }
  if (/int$|^depth|^stencil/.test(texture.format) || texture.sampleCount > 1 || texture.dimension !== '2d') {
    throw new BackendError('A texture to draw into must be 2D, of one sample, and in a unorm or float colour format');
  }
}

function checkFits({ width, height, x, y }: PresentRegion, texture: GPUTexture): void {
  if (x + width <= texture.width && y + height <= texture.height) return;
  const size = `${texture.width}×${texture.height}`;
  throw new BackendError(`${width}×${height} pixels at ${x}, ${y} do not fit in a texture of ${size}`);
}

//! Times Vello on one SVG file, as an application would use it: area anti-aliasing, and a Scene that is built once.
//!
//!     vello-harness IN.svg WIDTH HEIGHT FRAMES OUT.rgba
//!
//! Prints the adapter's name and each frame's milliseconds as JSON, and writes the picture as raw RGBA bytes.

use std::time::{Duration, Instant};
use std::{env, error::Error, fs};

use vello::kurbo::Affine;
use vello::peniko::Color;
use vello::{AaConfig, AaSupport, RenderParams, Renderer, RendererOptions, Scene};
use vello_svg::usvg;
use wgpu_profiler::GpuTimerQueryResult;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// An idle GPU lowers its clock, so it is loaded for this long before any frame counts.
const WARM_UP: Duration = Duration::from_secs(1);

/// A device, Vello's renderer on it, and the texture that it draws to.
struct Target {
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Renderer,
    texture: wgpu::Texture,
    view: wgpu::TextureView,
}

impl Target {
    fn new(adapter: &wgpu::Adapter, features: wgpu::Features, width: u32, height: u32) -> Result<Self> {
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: adapter.features() & (features | wgpu::Features::CLEAR_TEXTURE),
            required_limits: adapter.limits(),
            ..Default::default()
        }))?;
        let options = RendererOptions { antialiasing_support: AaSupport::area_only(), ..Default::default() };
        let renderer = Renderer::new(&device, options)?;
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let view = texture.create_view(&Default::default());
        Ok(Self { device, queue, renderer, texture, view })
    }

    /// Draws a frame and waits until the GPU has finished it.
    fn draw(&mut self, scene: &Scene) -> Result<()> {
        let params = RenderParams {
            base_color: Color::TRANSPARENT,
            width: self.texture.width(),
            height: self.texture.height(),
            antialiasing_method: AaConfig::Area,
        };
        self.renderer.render_to_texture(&self.device, &self.queue, scene, &self.view, &params)?;
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(())
    }

    fn warm_up(&mut self, scene: &Scene) -> Result<()> {
        self.draw(scene)?;
        let start = Instant::now();
        while start.elapsed() < WARM_UP {
            self.draw(scene)?;
        }
        Ok(())
    }

    fn read_pixels(&self) -> Result<Vec<u8>> {
        let row_bytes = self.texture.width() * 4;
        let stride = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(stride) * u64::from(self.texture.height()),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(self.texture.as_image_copy(), destination, self.texture.size());
        self.queue.submit([encoder.finish()]);
        buffer.slice(..).map_async(wgpu::MapMode::Read, |result| result.expect("the picture could not be mapped"));
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        let rows = buffer.slice(..).get_mapped_range();
        Ok(rows.chunks(stride as usize).flat_map(|row| &row[..row_bytes as usize]).copied().collect())
    }
}

/// The time spent in the passes themselves, without the gaps between them.
fn pass_milliseconds(queries: &[GpuTimerQueryResult]) -> f64 {
    let milliseconds = |query: &GpuTimerQueryResult| match &query.time {
        Some(seconds) if query.nested_queries.is_empty() => (seconds.end - seconds.start) * 1e3,
        _ => pass_milliseconds(&query.nested_queries),
    };
    queries.iter().map(milliseconds).sum()
}

fn gpu_times(target: &mut Target, scene: &Scene, frames: u32) -> Result<Vec<f64>> {
    target.warm_up(scene)?;
    let mut times = Vec::new();
    for _ in 0..frames {
        target.draw(scene)?;
        times.extend(target.renderer.profile_result.take().as_deref().map(pass_milliseconds));
    }
    Ok(times)
}

/// Vello has no camera: a frame appends the document's Scene, under a transform, to a Scene that is reused.
fn moving_camera_times(target: &mut Target, document: &Scene, frames: u32) -> Result<Vec<f64>> {
    target.warm_up(document)?;
    let mut scene = Scene::new();
    let mut times = Vec::new();
    for frame in 0..frames {
        // The same path as `movingCamera` in bench/harness/tilewright.ts.
        let phase = f64::from(frame) / 10.0;
        let camera = Affine::translate((8.0 * phase.sin(), 8.0 * phase.cos())) * Affine::scale(1.0 + 0.01 * phase.sin());
        let start = Instant::now();
        scene.reset();
        scene.append(document, Some(camera));
        target.draw(&scene)?;
        times.push(start.elapsed().as_secs_f64() * 1e3);
    }
    Ok(times)
}

fn load_scene(file: &str, width: u32, height: u32) -> Result<Scene> {
    let mut options = usvg::Options::default();
    options.fontdb_mut().load_system_fonts();
    let tree = usvg::Tree::from_data(&fs::read(file)?, &options)?;
    let scale_x = f64::from(width) / f64::from(tree.size().width());
    let scale_y = f64::from(height) / f64::from(tree.size().height());
    let mut scene = Scene::new();
    scene.append(&vello_svg::render_tree(&tree), Some(Affine::scale_non_uniform(scale_x, scale_y)));
    Ok(scene)
}

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [file, width, height, frames, output] = &arguments[..] else {
        return Err("usage: vello-harness IN.svg WIDTH HEIGHT FRAMES OUT.rgba".into());
    };
    let (width, height, frames) = (width.parse()?, height.parse()?, frames.parse()?);
    let scene = load_scene(file, width, height)?;

    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::HighPerformance,
        ..Default::default()
    }))?;

    // Timestamps cost wall time, so only the device that measures the passes has them.
    let timestamps = wgpu_profiler::GpuProfiler::ALL_WGPU_TIMER_FEATURES;
    let gpu = gpu_times(&mut Target::new(&adapter, timestamps, width, height)?, &scene, frames)?;
    let mut target = Target::new(&adapter, wgpu::Features::empty(), width, height)?;
    target.draw(&scene)?;
    fs::write(output, target.read_pixels()?)?;
    let wall = moving_camera_times(&mut target, &scene, frames)?;

    println!(r#"{{"adapter":{:?},"gpu":{gpu:?},"wall":{wall:?}}}"#, adapter.get_info().name);
    Ok(())
}

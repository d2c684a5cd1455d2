// The slanted grid of a long motion blur. Its rows are parallel lines along the motion, several to a pixel, and its
// columns are cells of many pixels. On it the blur is a sum along each row, of as many cells whatever its length.
// Places are (along, across), where "along" is the axis nearer to the motion.

struct Slant {
  /// Lines from one pixel to the next across.
  lines: i32,
  /// Pixels along a cell. Cell 0 begins at pixel 0.
  cell: i32,
  /// Lines gained for each pixel along.
  climb: f32,
  /// 1 if "along" is y.
  transposed: u32,
}

@group(0) @binding(6) var<storage, read> settings: array<Slant>;

/// A place between two lines: the first of them, and the share that the second has in it.
struct Between {
  line: i32,
  share: f32,
}

/// Where the pixel (along, 0) lies. Each pixel across is `slant.lines` further.
fn first_line(slant: Slant, along: i32) -> Between {
  let place = -f32(along) * slant.climb;
  return Between(i32(floor(place)), place - floor(place));
}

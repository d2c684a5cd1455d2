// One row or column of an image, for kernels that walk along it.

import package::filters::image::{Image, image_box, pixel_index};
import package::filters::task::orient;

struct Line {
  /// The first of its pixels that is in the image, and the one past the last.
  start: i32,
  end: i32,
  /// The index that pixel 0 would have, and the step from each to the next.
  origin: i32,
  step: i32,
}

fn line_of(image: Image, transposed: u32, across: i32) -> Line {
  let box = image_box(image);
  let low = orient(box.xy, transposed);
  let high = orient(box.zw, transposed);
  let end = select(low.x, high.x, across >= low.y && across < high.y);
  let origin = pixel_index(image, orient(vec2i(0, across), transposed));
  return Line(low.x, end, origin, orient(vec2i(1, image.stride), transposed).x);
}

fn index_in(line: Line, along: i32) -> i32 {
  return line.origin + along * line.step;
}

fn is_in(line: Line, along: i32) -> bool {
  return u32(along - line.start) < u32(line.end - line.start);
}

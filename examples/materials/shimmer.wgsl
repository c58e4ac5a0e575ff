// Group 0 is the renderer's. To a pass, `source` is the picture so far.
struct Frame { time: f32, tick: i32, resolution: vec2f }
@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;

struct Params { strength: f32 }
@group(1) @binding(0) var<uniform> params: Params;

@fragment
fn shade(@location(0) uv: vec2f) -> @location(0) vec4f {
  let pixels = 3 * params.strength * uv.y * sin(uv.y * 80 + frame.time * 6);
  return textureSample(source, bilinear, uv + vec2f(pixels / frame.resolution.x, 0));
}

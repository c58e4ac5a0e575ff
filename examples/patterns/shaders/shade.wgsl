// Darkens the frame toward its edges.

struct Params {
  amount: f32,
  tint: vec4f,
}

@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;
@group(1) @binding(0) var<uniform> params: Params;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
  let edge = smoothstep(0.2, 0.7, distance(uv, vec2f(0.5)));
  return mix(textureSample(source, bilinear, uv), params.tint, edge * params.amount);
}

// A glow that shrinks as it cools.

struct Params {
  core: vec4f,
  heat: f32,
  flicker: i32,
}

@group(1) @binding(0) var<uniform> params: Params;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
  let reach = 0.2 + 0.25 * params.heat + 0.02 * f32(params.flicker % 3);
  let glow = 1.0 - smoothstep(0.0, reach, distance(uv, vec2f(0.5)));
  return vec4f(params.core.rgb, params.core.a * glow);
}

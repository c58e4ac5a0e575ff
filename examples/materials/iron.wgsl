struct Params {
  ramp: array<vec4f, 3>, // cold, red and white
  heat: f32,
  dents: i32,
}
@group(1) @binding(0) var<uniform> params: Params;

@fragment
fn shade(@location(0) uv: vec2f, @location(1) color: vec4f) -> @location(0) vec4f {
  let heat = 2 * params.heat * (1 - abs(uv.x - 0.5));
  let metal = mix(mix(params.ramp[0], params.ramp[1], saturate(heat)), params.ramp[2], saturate(heat - 1));
  let dent = 0.9 + 0.1 * cos(uv.x * radians(360) * f32(params.dents));
  return color * vec4f(metal.rgb * dent, 1);
}

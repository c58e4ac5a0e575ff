struct Glow { warmth: f32 }
@group(1) @binding(0) var<uniform> glow: Glow;

@fragment fn shade() -> @location(0) vec4f {
  return vec4f(glow.warmth);
}

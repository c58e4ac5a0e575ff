// The first member of the renderer's frame is all that this needs.
struct Frame { float time; };
[[vk::binding(0, 0)]] ConstantBuffer<Frame> frame;

struct Params
{
    float4 tint;
    float heat;
    float2 lumps;
};
[[vk::binding(0, 1)]] ConstantBuffer<Params> params;

[shader("fragment")]
float4 shade(float2 uv : TEXCOORD0) : SV_Target
{
    float2 grid = uv * params.lumps;
    float2 cell = floor(grid);
    float flicker = 0.75 + 0.25 * sin(frame.time * 3 + cell.x * 2.4 + cell.y * 4.1);
    float crack = smoothstep(0.25, 0.6, length(grid - cell - 0.5));
    float glow = lerp(0.15, 1.0, crack) * lerp(0.1, 1.0, params.heat) * flicker;
    return float4(params.tint.rgb * glow, 1);
}

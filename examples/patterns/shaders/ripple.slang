// Rings that spread over water, which dulls as it runs out.

struct Params
{
    float4 tint;
    float phase;
    float level;
};

[[vk::binding(0, 1)]]
ConstantBuffer<Params> params;

[shader("fragment")]
float4 fragment(float2 uv : TEXCOORD0) : SV_Target
{
    float ring = 0.5 + 0.5 * sin(6.2832 * (6.0 * distance(uv, float2(0.5, 0.5)) - params.phase));
    return float4(params.tint.rgb * (0.2 + params.level * (0.6 + 0.2 * ring)), params.tint.a);
}

package shader

// RendererGroup is the group that the renderer fills, and no material may.
const RendererGroup = 0

// Renderer is what the renderer puts in its group, by binding. A shader declares those that it
// uses, under any names, and of the uniform's members as many as it likes from the first on.
// So members and bindings can be added at the end. docs/materials.md says what each holds.
var Renderer = []*Resource{
	(&Resource{Name: "frame", Kind: Uniform, Binding: 0, Members: []Member{
		{Name: "time", Type: Type{Number: F32, Lanes: 1}},
		{Name: "tick", Type: Type{Number: I32, Lanes: 1}},
		{Name: "resolution", Type: Type{Number: F32, Lanes: 2}},
		{Name: "eye", Type: Type{Number: F32, Lanes: 3}},
		{Name: "viewer", Type: Type{Number: I32, Lanes: 1}},
	}}).layOut(),
	{Name: "source", Kind: Texture, Binding: 1},
	{Name: "bilinear", Kind: Sampler, Binding: 2},
	{Name: "nearest", Kind: Sampler, Binding: 3},
}

package ir

// Material binds a shader to a scene component. The checker has shown that
// Resources are just what the shader declares outside group 0.
type Material struct {
	// Component has a field for each member of a uniform, and a string field,
	// the path of an image, for each texture.
	Component *SceneComponent
	// Pass makes it a full-screen pass over the frame, with the values of the
	// scene's last node that has Component, or else the defaults.
	Pass      bool
	Shader    string // relative to the main file's folder, with forward slashes
	File      int    // the shader's index in Form.Files
	Source    string // the shader's text as it was checked, without a byte order mark and with "\n" for each line ending
	Resources []*Resource
	Tolerance Tolerance
}

// Resource is a shader's binding.
type Resource struct {
	Name           string
	Pos            Pos
	Kind           ResourceKind
	Group, Binding int
	Fields         []*Field // those of the material's Component that fill it
}

// ResourceKind is what a binding holds.
type ResourceKind uint8

// The kinds of resource.
const (
	Uniform ResourceKind = iota
	Texture
	Sampler
)

// Tolerance is how far two renderers' pictures may differ.
type Tolerance struct {
	Error int     // in each channel, of 255
	Share float64 // of the pixels, that may exceed it
}

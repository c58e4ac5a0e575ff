// Package gltf writes a movie as glTF 2.0, and reads the meshes of a model in
// that format. Start at [JSON] and at [Read].
package gltf

// The parts of a file that are read or written.
type (
	document struct {
		Asset              asset        `json:"asset"`
		ExtensionsUsed     []string     `json:"extensionsUsed,omitempty"`
		ExtensionsRequired []string     `json:"extensionsRequired,omitempty"`
		Extensions         extensions   `json:"extensions,omitzero"`
		Scene              int          `json:"scene"`
		Scenes             []scene      `json:"scenes"`
		Nodes              []*node      `json:"nodes,omitempty"`
		Skins              []skin       `json:"skins,omitempty"`
		Cameras            []object     `json:"cameras,omitempty"`
		Meshes             []mesh       `json:"meshes,omitempty"`
		Materials          []material   `json:"materials,omitempty"`
		Textures           []texture    `json:"textures,omitempty"`
		Samplers           []sampler    `json:"samplers,omitempty"`
		Images             []image      `json:"images,omitempty"`
		Animations         []animation  `json:"animations,omitempty"`
		Accessors          []accessor   `json:"accessors,omitempty"`
		BufferViews        []bufferView `json:"bufferViews,omitempty"`
		Buffers            []buffer     `json:"buffers,omitempty"`
	}

	object = map[string]any

	asset struct {
		Version   string `json:"version"`
		Generator string `json:"generator,omitempty"`
	}

	// extensions has those of any part.
	extensions struct {
		Lights    *lights           `json:"KHR_lights_punctual,omitempty"`
		Unlit     *struct{}         `json:"KHR_materials_unlit,omitempty"`
		Pointer   *pointer          `json:"KHR_animation_pointer,omitempty"`
		Transform *textureTransform `json:"KHR_texture_transform,omitempty"`
		WebP      *texture          `json:"EXT_texture_webp,omitempty"`
	}

	lights struct {
		Lights []object `json:"lights,omitempty"` // of the document
		Light  *int     `json:"light,omitempty"`  // of a node
	}

	pointer struct {
		Pointer string `json:"pointer"`
	}

	textureTransform struct {
		Offset   [2]float64  `json:"offset"`
		Rotation float64     `json:"rotation"`
		Scale    *[2]float64 `json:"scale"`
	}

	scene struct {
		Name   string `json:"name,omitempty"`
		Nodes  []int  `json:"nodes"`
		Extras any    `json:"extras,omitempty"`
	}

	node struct {
		Name        string       `json:"name,omitempty"`
		Children    []int        `json:"children,omitempty"`
		Matrix      *[16]float64 `json:"matrix,omitempty"`
		Translation []float32    `json:"translation,omitempty"`
		Rotation    []float32    `json:"rotation,omitempty"`
		Scale       []float32    `json:"scale,omitempty"`
		Mesh        *int         `json:"mesh,omitempty"`
		Skin        *int         `json:"skin,omitempty"`
		Camera      *int         `json:"camera,omitempty"`
		Extensions  extensions   `json:"extensions,omitzero"`
		Extras      any          `json:"extras,omitempty"`
	}

	skin struct {
		Joints              []int `json:"joints"`
		InverseBindMatrices *int  `json:"inverseBindMatrices"`
	}

	mesh struct {
		Name       string      `json:"name,omitempty"`
		Primitives []primitive `json:"primitives"`
	}

	primitive struct {
		Attributes map[string]int `json:"attributes"`
		Indices    *int           `json:"indices,omitempty"`
		Material   *int           `json:"material,omitempty"`
		Mode       *int           `json:"mode,omitempty"`
	}

	material struct {
		Name string `json:"name,omitempty"`
		PBR  struct {
			BaseColorFactor          []float32    `json:"baseColorFactor,omitempty"`
			BaseColorTexture         *textureInfo `json:"baseColorTexture,omitempty"`
			MetallicFactor           *float32     `json:"metallicFactor,omitempty"`
			RoughnessFactor          *float32     `json:"roughnessFactor,omitempty"`
			MetallicRoughnessTexture *textureInfo `json:"metallicRoughnessTexture,omitempty"`
		} `json:"pbrMetallicRoughness"`
		NormalTexture    *textureInfo `json:"normalTexture,omitempty"`
		OcclusionTexture *textureInfo `json:"occlusionTexture,omitempty"`
		EmissiveTexture  *textureInfo `json:"emissiveTexture,omitempty"`
		EmissiveFactor   [3]float32   `json:"emissiveFactor,omitzero"`
		AlphaMode        string       `json:"alphaMode,omitempty"`
		AlphaCutoff      *float32     `json:"alphaCutoff,omitempty"`
		DoubleSided      bool         `json:"doubleSided,omitempty"`
		Extensions       extensions   `json:"extensions,omitzero"`
	}

	textureInfo struct {
		Index      int        `json:"index"`
		TexCoord   int        `json:"texCoord,omitempty"`
		Extensions extensions `json:"extensions,omitzero"`
	}

	texture struct {
		Source     *int       `json:"source,omitempty"`
		Sampler    *int       `json:"sampler,omitempty"`
		Extensions extensions `json:"extensions,omitzero"`
	}

	sampler struct {
		MagFilter int `json:"magFilter,omitempty"`
		MinFilter int `json:"minFilter,omitempty"`
		WrapS     int `json:"wrapS,omitempty"`
		WrapT     int `json:"wrapT,omitempty"`
	}

	image struct {
		URI        string `json:"uri,omitempty"`
		MimeType   string `json:"mimeType,omitempty"`
		BufferView *int   `json:"bufferView,omitempty"`
	}

	animation struct {
		Name     string    `json:"name,omitempty"`
		Channels []channel `json:"channels"`
		Samplers []curve   `json:"samplers"`
	}

	channel struct {
		Sampler int    `json:"sampler"`
		Target  target `json:"target"`
	}

	target struct {
		Node       *int       `json:"node,omitempty"`
		Path       string     `json:"path"`
		Extensions extensions `json:"extensions,omitzero"`
	}

	curve struct {
		Input         int    `json:"input"`
		Output        int    `json:"output"`
		Interpolation string `json:"interpolation,omitempty"`
	}

	accessor struct {
		elements
		Normalized bool      `json:"normalized,omitempty"`
		Count      int       `json:"count"`
		Type       string    `json:"type"`
		Min        []float32 `json:"min,omitempty"`
		Max        []float32 `json:"max,omitempty"`
		Sparse     *struct {
			Count   int      `json:"count"`
			Indices elements `json:"indices"`
			Values  elements `json:"values"`
		} `json:"sparse,omitempty"`
	}

	elements struct {
		BufferView    *int `json:"bufferView,omitempty"`
		ByteOffset    int  `json:"byteOffset,omitempty"`
		ComponentType int  `json:"componentType"`
	}

	bufferView struct {
		Buffer     int `json:"buffer"`
		ByteOffset int `json:"byteOffset,omitempty"`
		ByteLength int `json:"byteLength"`
		ByteStride int `json:"byteStride,omitempty"`
		Target     int `json:"target,omitempty"`
	}

	buffer struct {
		ByteLength int    `json:"byteLength"`
		URI        string `json:"uri,omitempty"`
	}
)

// The format's numbers, which are OpenGL's.
const (
	typeInt8, typeUint8, typeInt16, typeUint16, typeUint32, typeFloat = 5120, 5121, 5122, 5123, 5125, 5126

	triangles, triangleStrip, triangleFan = 4, 5, 6

	vertexBuffer, indexBuffer = 34962, 34963

	nearest, linear = 9728, 9729
)

// wraps is indexed by model.Wrap.
var wraps = []int{33071, 10497, 33648}

// widths gives the number of components of each type of element.
var widths = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}

// The extensions that are written.
const (
	lightsExtension  = "KHR_lights_punctual"
	unlitExtension   = "KHR_materials_unlit"
	pointerExtension = "KHR_animation_pointer"
)

// The tags of a GLB file and of its chunks.
const binaryMagic, jsonChunk, dataChunk = "glTF", "JSON", "BIN\x00"

// ---- Two passes of our own: one copies a picture, and one fills the depth buffer.

/** What a copy does with alpha. */
const STRAIGHT = 0, OPAQUE = 1, PREMULTIPLIED = 2;

/** @param {boolean} [srgb] @returns {Binding} */
function copyBinding(srgb) {
  const wrap = ["clamp", "clamp", "clamp"];
  return { name: "picture", setting: "", dimension: "2d", role: "source", filter: "bilinear", wrap, srgb, standIn: [0, 0, 0, 0], binding: 1 };
}

/** @type {Binding} */
const DEPTH_BINDING = { ...copyBinding(), role: "scene-depth", filter: "point", standIn: [255, 255, 255, 255] };

/**
 * @param {Binding} binding @param {Uniform[]} uniforms @param {Partial<State>} state @param {string} glsl @param {string} wgsl
 * @returns {Pass}
 */
function screenPass(binding, uniforms, state, glsl, wgsl) {
  const replace = { src: "one", dst: "zero", op: "add" }, program = { attributes: [], uniforms, textures: [binding] };
  const sources = {
    vert: `#version 300 es
      out vec2 uv;
      void main() { uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0; gl_Position = vec4(uv * 2.0 - 1.0, 0, 1); }`,
    frag: `#version 300 es
      precision highp float;
      uniform highp sampler2D picture;
      in vec2 uv;
      out vec4 c;
      ${glsl}`,
    wgsl: `@group(0) @binding(1) var picture: texture_2d<f32>;
      @group(0) @binding(2) var filtering: sampler;
      struct Corner { @builtin(position) position: vec4f, @location(0) uv: vec2f }
      @vertex fn vs_main(@builtin(vertex_index) i: u32) -> Corner {
        let uv = vec2f(f32(i & 1), f32(i >> 1)) * 2;
        return Corner(vec4f(uv.x * 2 - 1, 1 - uv.y * 2, 0, 1), uv);
      }
      ${wgsl}`,
  };
  return {
    name: "", mesh: "vertex-ids", vertices: {}, indices: [0, 1, 2],
    state: { cull: "none", depthTest: "always", depthWrite: false, blend: { color: replace, alpha: replace }, colorMask: "rgba", ...state },
    programs: { webgl2: { ...program, sources }, webgpu: { ...program, sources, uniformBytes: 16 * uniforms.length } },
  };
}

const COPY = screenPass(copyBinding(), [{ name: "how", setting: "", scalar: "uint", rows: 1, columns: 2, layout: { offset: 0 } }], {},
  `uniform uvec2 how;
  void main() {
    c = textureLod(picture, uv, 0.0);
    if (how.x == 1u) c.rgb = mix(c.rgb * 12.92, 1.055 * pow(c.rgb, vec3(1.0 / 2.4)) - 0.055, greaterThan(c.rgb, vec3(0.0031308)));
    if (how.y == ${OPAQUE}u) c.a = 1.0;
  }`,
  `@group(0) @binding(0) var<uniform> how: vec2u;
  @fragment fn fs_main(corner: Corner) -> @location(0) vec4f {
    var c = textureSampleLevel(picture, filtering, corner.uv, 0);
    if how.x == 1 { c = vec4f(select(c.rgb * 12.92, 1.055 * pow(c.rgb, vec3f(1 / 2.4)) - 0.055, c.rgb > vec3f(0.0031308)), c.a); }
    return vec4f(c.rgb * select(1, c.a, how.y == ${PREMULTIPLIED}), select(c.a, 1, how.y == ${OPAQUE}));
  }`);

const FILL_DEPTH = screenPass(DEPTH_BINDING, [], { depthWrite: true, colorMask: "" },
  "void main() { gl_FragDepth = textureLod(picture, uv, 0.0).r; c = vec4(0); }",
  "@fragment fn fs_main(corner: Corner) -> @builtin(frag_depth) f32 { return textureSampleLevel(picture, filtering, corner.uv, 0).r; }");

/**
 * Returns the draw that stretches a texture's bytes over a target.
 * @param {Texture} source @param {Texture | null} target @param {number} alpha
 * @returns {Draw}
 */
function copying(source, target, alpha) {
  const encodeAgain = source.format === "rgba8unorm-srgb" && target?.format !== source.format;
  return { pass: COPY, target, uniforms: [Uint32Array.of(Number(encodeAgain), alpha)], textures: [source] };
}

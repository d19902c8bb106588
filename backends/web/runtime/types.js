// ---- What the effect is made of. The words are those of shaderport's manifests.

/**
 * @typedef {"webgpu" | "webgl2"} Api
 * @typedef {"rgba8unorm" | "rgba8unorm-srgb" | "r32float"} Format
 * @typedef {"2d" | "3d" | "cube" | "2d-array"} Dimension
 * @typedef {{name: string, semantic: string, location: number, components: number}} Attribute
 * @typedef {{name: string, setting: string, first?: number, scalar: string, rows: number, columns: number, length?: number,
 *   layout?: {offset: number, rowStride?: number, elementStride?: number}}} Uniform
 * @typedef {{name: string, setting: string, dimension: Dimension, role: string, filter: string, wrap: string[],
 *   mipmaps?: boolean, srgb?: boolean, default?: string, standIn: number[], label?: string, binding: number,
 *   samplerBinding?: number}} Binding
 * @typedef {{sources: Record<string, string>, attributes: Attribute[], uniforms: Uniform[], uniformBytes?: number,
 *   textures: Binding[]}} Program
 * @typedef {{src: string, dst: string, op: string}} Equation
 * @typedef {{compare: string, pass: string, fail: string, depthFail: string}} StencilFace
 * @typedef {{cull: string, depthTest: string, depthWrite: boolean, depthBias?: number[], colorMask: string,
 *   blend: {color: Equation, alpha: Equation},
 *   stencil?: {ref: number, readMask: number, writeMask: number, front: StencilFace, back: StencilFace}}} State
 * @typedef {{name: string, mesh: string, state: State, vertices: Record<string, number[][]>, indices: number[],
 *   programs: Record<Api, Program>}} Pass
 */

/**
 * @typedef {object} Step One draw.
 * @property {number} pass
 * @property {string} target
 * @property {{from: string, to: string}[]} [copies] Made before the draw. A copy from "" clears.
 * @property {"clear" | "scene"} [depth] How the depth buffer starts, unless the last draw's is kept.
 * @property {Record<string, string>} inputs The picture or the target behind each texture.
 * @property {Record<string, number[]>} [values] These win over the effect's own.
 * @property {Record<string, number[]>} defaults What a uniform holds if nobody sets it.
 */

/**
 * @typedef {object} Plan
 * @property {number[]} size The width and height that the camera was set up for.
 * @property {Record<string, number[]>} values As a material holds them.
 * @property {string[]} [fixed] The values that chose the keywords or the render state.
 * @property {string[]} [gamma] The values that are decoded from sRGB on their way to the shader.
 * @property {Record<string, {scale?: number, size?: number[], srgb?: boolean}>} targets
 * @property {Step[]} steps The last one's target is the picture.
 * @property {Pass[]} passes
 */

/**
 * @typedef {{dimension: Dimension, format: Format, width: number, height: number, layers: number, levels: number}} Shape
 * @typedef {Shape & {handle: any, destroy(): void}} Texture
 * @typedef {{width: number, height: number, layers: number, data: Uint8Array<ArrayBuffer>}} Level
 */

/**
 * @typedef {object} Draw
 * @property {Pass} pass
 * @property {Texture | null} target Null for the canvas.
 * @property {Uint32Array<ArrayBuffer>[]} uniforms In the program's order.
 * @property {Texture[]} textures In the program's order.
 * @property {boolean} [clearDepth] Clears the stencil too.
 */

/**
 * @typedef {object} Device The little that an effect needs of WebGPU or WebGL 2.
 * @property {Api} api
 * @property {number} maxSize The longest side of a texture.
 * @property {Promise<string>} lost
 * @property {(pass: Pass) => Promise<void>} prepare Compiles a pass, which must come before drawing it.
 * @property {(pass: Pass) => void} forget
 * @property {(shape: Shape, contents?: Level[] | ImageBitmap) => Texture} texture
 * @property {(draw: Draw) => void} draw
 * @property {(texture: Texture) => Promise<Uint8Array<ArrayBuffer>>} read
 * @property {() => void} destroy
 */

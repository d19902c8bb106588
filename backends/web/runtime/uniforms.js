// ---- Uniforms and vertices.

/**
 * @typedef {object} Frame
 * @property {number} seconds
 * @property {Shape} target
 * @property {boolean} onQuad
 * @property {number} widening The canvas's aspect ratio, over the one that the camera was set up for.
 * @property {(texture: string) => Shape | undefined} sizeOf
 */

/**
 * Brings what Unity feeds a uniform with up to date with the time and the sizes.
 * @param {string} name @param {number[]} planned @param {Frame} frame
 * @returns {number[]}
 */
function engineValue(name, planned, { seconds: t, target: { width: w, height: h }, onQuad, widening, sizeOf }) {
  switch (name) {
    case "_Time": return [t / 20, t, 2 * t, 3 * t];
    case "_SinTime": return [t / 8, t / 4, t / 2, t].map(Math.sin);
    case "_CosTime": return [t / 8, t / 4, t / 2, t].map(Math.cos);
    case "_TimeParameters": return [t, Math.sin(t), Math.cos(t), 0];
    case "_ScreenParams": case "_ScaledScreenParams": return [w, h, 1 + 1 / w, 1 + 1 / h];
    case "_ScreenSize": case "_BlitTextureSize": return [w, h, 1 / w, 1 / h];
    case "unity_OrthoParams": return [planned[0] * widening, ...planned.slice(1)];
  }
  // A wider picture divides a projection's first row, and multiplies its inverse's first column.
  if (name === "unity_CameraProjection" || (onQuad && (name === "glstate_matrix_projection" || name === "unity_MatrixVP"))) {
    return planned.map((x, i) => (i < 4 ? x / widening : x));
  }
  if (name === "unity_CameraInvProjection" || name === "unity_MatrixInvP" || name === "unity_MatrixInvVP") {
    return planned.map((x, i) => (i % 4 === 0 ? x * widening : x));
  }
  const [, texture, wanted] = /^(.+)_(TexelSize|LayerCount)$/.exec(name) ?? [];
  const size = texture && sizeOf(texture);
  if (!size) return planned;
  return wanted === "LayerCount" ? [size.layers] : [1 / size.width, 1 / size.height, size.width, size.height];
}

/**
 * Returns the bits of a uniform, given its setting's numbers.
 * @param {Uniform} uniform @param {number[]} numbers
 */
function encode({ first = 0, length = 1, rows, columns, scalar }, numbers) {
  const bits = new Uint32Array(length * rows * columns), mine = numbers.slice(first, first + bits.length);
  if (scalar === "float") new Float32Array(bits.buffer).set(mine);
  else bits.set(scalar === "bool" ? mine.map((x) => Number(x !== 0)) : mine);
  return bits;
}

/** Decodes an sRGB channel as Unity does. @param {number} c */
function toLinear(c) { return c <= 0.04045 ? c / 12.92 : c > 1 ? c ** 2.2 : ((c + 0.055) / 1.055) ** 2.4; }

/** Lays the vertices out one after another, with four floats for each attribute. @param {Pass} pass @param {Program} program */
function interleave({ vertices, indices }, { attributes }) {
  const count = Math.max(...indices) + 1;
  return new Float32Array(Array.from({ length: count }, (_, vertex) => attributes.map((a) => vertices[a.semantic][vertex])).flat(2));
}

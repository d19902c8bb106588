// ---- Pictures, on their way to textures.

/** @param {boolean} [srgb] @returns {Format} */
function byteFormat(srgb) { return srgb ? "rgba8unorm-srgb" : "rgba8unorm"; }

/** @param {number} width @param {number} height @param {Format} format @returns {Shape} */
function flat(width, height, format) { return { dimension: "2d", format, width, height, layers: 1, levels: 1 }; }

/** Bindings with the same form can share a texture. @param {Binding} binding */
function formOf({ dimension, role, mipmaps, srgb }) { return [dimension, role === "scene-depth", !!mipmaps, !!srgb].join(); }

/**
 * Makes a texture for each way in which a picture is read.
 * @param {Device} device @param {string} name @param {Binding[]} uses @param {ImageBitmapSource} [source]
 */
async function loadPicture(device, name, uses, source) {
  const imageOrientation = device.api === "webgl2" ? "flipY" : "from-image";
  const bitmap = source && (await createImageBitmap(source, { imageOrientation, premultiplyAlpha: "none", colorSpaceConversion: "none" }));
  try {
    if (bitmap) checkShape(name, bitmap, uses, device.maxSize);
    /** @type {Map<string, Texture>} */
    const textures = new Map();
    for (const binding of uses) {
      if (textures.has(formOf(binding))) continue;
      const plain = bitmap && binding.dimension === "2d" && !binding.mipmaps && binding.role !== "scene-depth";
      textures.set(formOf(binding), plain
        ? device.texture(flat(bitmap.width, bitmap.height, byteFormat(binding.srgb)), bitmap)
        : fromBytes(device, binding, bitmap ? await bytesOf(device, bitmap) : standIn(binding)));
    }
    return textures;
  } finally {
    bitmap?.close();
  }
}

/** @param {string} name @param {ImageBitmap} picture @param {Binding[]} uses @param {number} maxSize */
function checkShape(name, { width, height }, uses, maxSize) {
  if (Math.max(width, height) > maxSize) throw new RangeError(`The picture is ${width}x${height}, and no side may be longer than ${maxSize}.`);
  for (const { dimension } of uses) {
    if (dimension === "cube" && height !== 6 * width) throw new RangeError(`${name} takes six squares from top to bottom: +x, -x, +y, -y, +z, -z.`);
    if (dimension !== "2d" && height % width !== 0) throw new RangeError(`${name} has layers, so it takes squares from top to bottom.`);
  }
}

/** What Unity binds when a material has no texture. @param {Binding} binding @returns {Level} */
function standIn({ dimension, standIn: texel }) {
  const height = dimension === "cube" ? 6 : 1;
  return { width: 1, height, layers: 1, data: new Uint8Array(Array(height).fill(texel).flat()) };
}

/**
 * Returns a picture's bytes, top row first. A 2D canvas would lose the colours of translucent pixels.
 * @param {Device} device @param {ImageBitmap} bitmap
 */
async function bytesOf(device, bitmap) {
  const { width, height } = bitmap, texture = device.texture(flat(width, height, "rgba8unorm"), bitmap);
  const picture = { width, height, layers: 1, data: await device.read(texture) };
  texture.destroy();
  return device.api === "webgl2" ? flipped(picture) : picture;
}

/** @param {Device} device @param {Binding} binding @param {Level} picture */
function fromBytes(device, { dimension, role, mipmaps, srgb }, { width, height, data }) {
  const layers = dimension === "2d" ? 1 : height / width, isDepth = role === "scene-depth";
  // WebGL and mipmaps count rows from the bottom, but a cube's faces are top row first everywhere.
  const turned = dimension === "cube" ? (/** @type {Level} */ level) => level : flipped;
  const levels = [turned({ width, height: height / layers, layers, data: isDepth ? unpackDepth(data) : data })];
  for (let next; mipmaps && (next = halved(levels[levels.length - 1], dimension === "3d", srgb)); ) levels.push(next);
  const format = isDepth ? "r32float" : byteFormat(srgb);
  return device.texture({ dimension, format, width, height: height / layers, layers, levels: levels.length }, device.api === "webgl2" ? levels : levels.map(turned));
}

/** Depth is 24 bits in red, green and blue, the highest first, so a grey picture works too. @param {Uint8Array} data */
function unpackDepth(data) {
  const depth = Float32Array.from({ length: data.length / 4 }, (_, i) => ((data[4 * i] << 16) | (data[4 * i + 1] << 8) | data[4 * i + 2]) / 0xffffff);
  return new Uint8Array(depth.buffer);
}

/** Puts the rows of each layer in the opposite order. @param {Level} level @returns {Level} */
function flipped({ width, height, layers, data }) {
  const out = new Uint8Array(data.length), stride = 4 * width;
  for (let row = 0; row < height * layers; row++) {
    out.set(data.subarray(row * stride, (row + 1) * stride), (row + height - 1 - 2 * (row % height)) * stride);
  }
  return { width, height, layers, data: out };
}

/**
 * Returns the next mipmap, if there is one: each texel is the mean of those that it covers. sRGB is averaged as light.
 * @param {Level} level @param {boolean} isVolume @param {boolean} [srgb]
 * @returns {Level | undefined}
 */
function halved({ width, height, layers, data }, isVolume, srgb) {
  const w = Math.max(width >> 1, 1), h = Math.max(height >> 1, 1), d = isVolume ? Math.max(layers >> 1, 1) : layers;
  if (w * h * d === width * height * layers) return undefined;
  const light = Array.from({ length: 256 }, (_, byte) => toLinear(byte / 255)), out = new Uint8Array(4 * w * h * d);
  /** @type {(i: number, from: number, to: number) => number} */
  const start = (i, from, to) => Math.floor((i * from) / to);
  for (let i = 0; i < out.length; i++) {
    const channel = i & 3, x = (i >> 2) % w, y = start(i >> 2, 1, w) % h, z = start(i >> 2, 1, w * h), asLight = srgb && channel < 3;
    let sum = 0, count = 0;
    for (let layer = start(z, layers, d); layer < start(z + 1, layers, d); layer++) {
      for (let row = start(y, height, h); row < start(y + 1, height, h); row++) {
        for (let column = start(x, width, w); column < start(x + 1, width, w); column++, count++) {
          const byte = data[4 * ((layer * height + row) * width + column) + channel];
          sum += asLight ? light[byte] : byte;
        }
      }
    }
    const mean = sum / count;
    out[i] = Math.round(!asLight ? mean : 255 * (mean <= 0.0031308 ? 12.92 * mean : 1.055 * mean ** (1 / 2.4) - 0.055));
  }
  return { width: w, height: h, layers: d, data: out };
}

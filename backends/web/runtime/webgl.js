// ---- WebGL 2.

/** @param {HTMLCanvasElement | OffscreenCanvas} canvas @returns {Device} */
function openWebGL(canvas) {
  const options = { antialias: false, depth: false, premultipliedAlpha: false, preserveDrawingBuffer: true };
  const gl = /** @type {WebGL2RenderingContext} */ (canvas.getContext("webgl2", options));
  if (!gl) throw new Error("This browser offers no WebGL 2.");
  gl.frontFace(gl.CW);
  gl.disable(gl.DITHER);
  gl.enable(gl.DEPTH_TEST);

  /** The manifests' words. @type {Record<string, number>} */
  const words = {
    "2d": gl.TEXTURE_2D, "3d": gl.TEXTURE_3D, cube: gl.TEXTURE_CUBE_MAP, "2d-array": gl.TEXTURE_2D_ARRAY,
    rgba8unorm: gl.RGBA8, "rgba8unorm-srgb": gl.SRGB8_ALPHA8, r32float: gl.R32F,
    point: gl.NEAREST_MIPMAP_NEAREST, bilinear: gl.LINEAR_MIPMAP_NEAREST, trilinear: gl.LINEAR_MIPMAP_LINEAR,
    repeat: gl.REPEAT, clamp: gl.CLAMP_TO_EDGE, mirror: gl.MIRRORED_REPEAT,
    never: gl.NEVER, less: gl.LESS, equal: gl.EQUAL, "less-equal": gl.LEQUAL,
    greater: gl.GREATER, "not-equal": gl.NOTEQUAL, "greater-equal": gl.GEQUAL, always: gl.ALWAYS,
    zero: gl.ZERO, one: gl.ONE, src: gl.SRC_COLOR, "one-minus-src": gl.ONE_MINUS_SRC_COLOR, "src-alpha": gl.SRC_ALPHA,
    "one-minus-src-alpha": gl.ONE_MINUS_SRC_ALPHA, dst: gl.DST_COLOR, "one-minus-dst": gl.ONE_MINUS_DST_COLOR,
    "dst-alpha": gl.DST_ALPHA, "one-minus-dst-alpha": gl.ONE_MINUS_DST_ALPHA, "src-alpha-saturated": gl.SRC_ALPHA_SATURATE,
    add: gl.FUNC_ADD, subtract: gl.FUNC_SUBTRACT, "reverse-subtract": gl.FUNC_REVERSE_SUBTRACT, min: gl.MIN, max: gl.MAX,
    keep: gl.KEEP, replace: gl.REPLACE, invert: gl.INVERT, "increment-clamp": gl.INCR, "decrement-clamp": gl.DECR,
    "increment-wrap": gl.INCR_WRAP, "decrement-wrap": gl.DECR_WRAP,
  };

  /** @type {Map<Pass, ReturnType<typeof compile>>} */
  const compiled = new Map();

  /** @param {Pass} pass */
  function compile(pass) {
    const { sources, attributes, uniforms, textures } = pass.programs.webgl2, program = gl.createProgram();
    let log = "";
    for (const [kind, source] of new Map([[gl.VERTEX_SHADER, sources.vert], [gl.FRAGMENT_SHADER, sources.frag]])) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      log += gl.getShaderInfoLog(shader);
      gl.deleteShader(shader); // it goes with the program
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
      log += gl.getProgramInfoLog(program);
      gl.deleteProgram(program);
      throw new Error(`WebGL 2 refused the shader:\n${log}`);
    }
    gl.useProgram(program);
    const samplers = textures.map(({ name, filter, wrap, mipmaps }, unit) => {
      const sampler = gl.createSampler(), magnify = filter === "point" ? gl.NEAREST : gl.LINEAR;
      gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, magnify);
      gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, mipmaps ? words[filter] : magnify);
      [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R].forEach((axis, i) => gl.samplerParameteri(sampler, axis, words[wrap[i]]));
      gl.uniform1i(gl.getUniformLocation(program, name), unit);
      return sampler;
    });

    const mesh = gl.createVertexArray(), buffers = [gl.createBuffer(), gl.createBuffer()];
    gl.bindVertexArray(mesh);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffers[0]);
    gl.bufferData(gl.ARRAY_BUFFER, interleave(pass, pass.programs.webgl2), gl.STATIC_DRAW);
    attributes.forEach(({ location, components }, i) => {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, components, gl.FLOAT, false, 16 * attributes.length, 16 * i);
    });
    // WebGL takes flat values from a triangle's last vertex, and Unity's other APIs from its first.
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, buffers[1]);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, Uint16Array.from(pass.indices, (_, i) => pass.indices[i - (i % 3) + ((i + 1) % 3)]), gl.STATIC_DRAW);
    return { program, samplers, mesh, buffers, locations: uniforms.map(({ name }) => gl.getUniformLocation(program, name)) };
  }

  /** @param {Pass} pass */
  function forget(pass) {
    const old = compiled.get(pass);
    if (!old) return;
    gl.deleteProgram(old.program);
    gl.deleteVertexArray(old.mesh);
    old.samplers.forEach((sampler) => gl.deleteSampler(sampler));
    old.buffers.forEach((buffer) => gl.deleteBuffer(buffer));
    compiled.delete(pass);
  }

  /** @type {Device["texture"]} */
  function texture(shape, contents = []) {
    const handle = { texture: gl.createTexture(), framebuffer: null, depth: null }, kind = words[shape.dimension];
    const layered = shape.dimension === "3d" || shape.dimension === "2d-array";
    gl.bindTexture(kind, handle.texture);
    if (layered) gl.texStorage3D(kind, shape.levels, words[shape.format], shape.width, shape.height, shape.layers);
    else gl.texStorage2D(kind, shape.levels, words[shape.format], shape.width, shape.height);
    if (!Array.isArray(contents)) gl.texSubImage2D(kind, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, contents);
    else contents.forEach(({ width, height, layers, data }, level) => {
      if (layered) gl.texSubImage3D(kind, level, 0, 0, 0, width, height, layers, gl.RGBA, gl.UNSIGNED_BYTE, data);
      else if (shape.format === "r32float") gl.texSubImage2D(kind, level, 0, 0, width, height, gl.RED, gl.FLOAT, new Float32Array(data.buffer));
      else for (let layer = 0; layer < layers; layer++) {
        const face = shape.dimension === "cube" ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + layer : kind;
        gl.texSubImage2D(face, level, 0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data, 4 * width * height * layer);
      }
    });
    const destroy = () => {
      gl.deleteTexture(handle.texture);
      gl.deleteFramebuffer(handle.framebuffer);
      gl.deleteRenderbuffer(handle.depth);
    };
    return { ...shape, handle, destroy };
  }

  /** @param {Texture | null} target */
  function bindTarget(target) {
    const handle = target?.handle, isNew = handle?.framebuffer === null;
    gl.bindFramebuffer(gl.FRAMEBUFFER, handle ? (handle.framebuffer ??= gl.createFramebuffer()) : null);
    if (target && isNew) {
      gl.bindRenderbuffer(gl.RENDERBUFFER, (handle.depth = gl.createRenderbuffer()));
      gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH24_STENCIL8, target.width, target.height);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.RENDERBUFFER, handle.depth);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, handle.texture, 0);
    }
    gl.viewport(0, 0, target?.width ?? gl.drawingBufferWidth, target?.height ?? gl.drawingBufferHeight);
  }

  /** @param {State} state */
  function setState({ cull, depthTest, depthWrite, depthBias = [0, 0], blend: { color, alpha }, colorMask, stencil }) {
    /** @type {(capability: number, on: unknown) => void} */
    const enable = (capability, on) => (on ? gl.enable(capability) : gl.disable(capability));
    enable(gl.CULL_FACE, cull !== "none");
    gl.cullFace(cull === "front" ? gl.FRONT : gl.BACK);
    gl.depthFunc(words[depthTest]);
    gl.depthMask(depthWrite);
    enable(gl.POLYGON_OFFSET_FILL, depthBias[0] || depthBias[1]);
    gl.polygonOffset(depthBias[0], depthBias[1]);
    enable(gl.BLEND, blends(color, alpha));
    gl.blendEquationSeparate(words[color.op], words[alpha.op]);
    gl.blendFuncSeparate(words[color.src], words[color.dst], words[alpha.src], words[alpha.dst]);
    gl.colorMask(colorMask.includes("r"), colorMask.includes("g"), colorMask.includes("b"), colorMask.includes("a"));
    enable(gl.STENCIL_TEST, stencil);
    if (!stencil) return;
    gl.stencilMask(stencil.writeMask);
    for (const [side, face] of new Map([[gl.FRONT, stencil.front], [gl.BACK, stencil.back]])) {
      gl.stencilFuncSeparate(side, words[face.compare], stencil.ref, stencil.readMask);
      gl.stencilOpSeparate(side, words[face.fail], words[face.depthFail], words[face.pass]);
    }
  }

  /** @param {WebGLUniformLocation | null} location @param {Uniform} uniform @param {Uint32Array} bits */
  function setUniform(location, { rows, columns, scalar }, bits) {
    const setters = /** @type {Record<string, Function>} */ (/** @type {unknown} */ (gl));
    if (rows > 1) setters[`uniformMatrix${columns}fv`](location, false, new Float32Array(bits.buffer));
    else if (scalar === "float") setters[`uniform${columns}fv`](location, new Float32Array(bits.buffer));
    else if (scalar === "uint") setters[`uniform${columns}uiv`](location, bits);
    else setters[`uniform${columns}iv`](location, new Int32Array(bits.buffer));
  }

  return {
    api: "webgl2",
    maxSize: gl.getParameter(gl.MAX_TEXTURE_SIZE),
    lost: new Promise((resolve) => canvas.addEventListener("webglcontextlost", () => resolve("The WebGL context was lost."))),
    texture,
    forget,
    async prepare(pass) { if (!compiled.has(pass)) compiled.set(pass, compile(pass)); },
    destroy() { [...compiled.keys()].forEach(forget); },

    draw({ pass, target, uniforms, textures, clearDepth }) {
      const { program, samplers, mesh, locations } = /** @type {ReturnType<typeof compile>} */ (compiled.get(pass));
      bindTarget(target);
      if (clearDepth) {
        gl.depthMask(true);
        gl.stencilMask(0xff);
        gl.clear(gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
      }
      setState(pass.state);
      gl.useProgram(program);
      pass.programs.webgl2.uniforms.forEach((uniform, i) => setUniform(locations[i], uniform, uniforms[i]));
      textures.forEach(({ dimension, handle }, unit) => {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(words[dimension], handle.texture);
        gl.bindSampler(unit, samplers[unit]);
      });
      gl.bindVertexArray(mesh);
      gl.drawElements(gl.TRIANGLES, pass.indices.length, gl.UNSIGNED_SHORT, 0);
    },

    async read(source) {
      const bytes = new Uint8Array(4 * source.width * source.height);
      bindTarget(source);
      gl.readPixels(0, 0, source.width, source.height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
      return bytes;
    },
  };
}

/** @param {Equation[]} equations */
function blends(...equations) { return equations.some(({ src, dst, op }) => src !== "one" || dst !== "zero" || op !== "add"); }

// ---- WebGPU.

/** @param {HTMLCanvasElement | OffscreenCanvas} canvas @param {GPUAdapter} adapter @returns {Promise<Device>} */
async function openWebGPU(canvas, adapter) {
  const device = await adapter.requestDevice(), { queue } = device;
  const context = /** @type {GPUCanvasContext} */ (canvas.getContext("webgpu")), canvasFormat = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format: canvasFormat, alphaMode: "premultiplied" });
  const DEPTH_FORMAT = "depth24plus-stencil8";

  /** @type {Record<string, GPUAddressMode>} */
  const wraps = { repeat: "repeat", clamp: "clamp-to-edge", mirror: "mirror-repeat" };

  /** @typedef {ReturnType<typeof compile>} Compiled */
  /** @type {Map<Pass, Compiled>} */
  const compiled = new Map();

  /** @param {GPUBufferUsageFlags} usage @param {Float32Array<ArrayBuffer> | Uint32Array<ArrayBuffer>} data */
  function buffer(usage, data) {
    const made = device.createBuffer({ size: data.byteLength, usage: usage | GPUBufferUsage.COPY_DST });
    queue.writeBuffer(made, 0, data);
    return made;
  }

  /** @param {Pass} pass */
  function compile(pass) {
    const program = pass.programs.webgpu, visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
    /** @type {GPUBindGroupLayoutEntry[]} */
    const entries = program.uniformBytes ? [{ binding: 0, visibility, buffer: {} }] : [];
    const samplers = program.textures.map(({ binding, dimension, role, filter, wrap }) => {
      const isDepth = role === "scene-depth", within = filter === "point" ? "nearest" : "linear";
      entries.push(
        { binding, visibility, texture: { viewDimension: dimension, sampleType: isDepth ? "unfilterable-float" : "float" } },
        { binding: binding + 1, visibility, sampler: { type: isDepth ? "non-filtering" : "filtering" } });
      return device.createSampler({
        magFilter: within, minFilter: within, mipmapFilter: filter === "trilinear" ? "linear" : "nearest",
        addressModeU: wraps[wrap[0]], addressModeV: wraps[wrap[1]], addressModeW: wraps[wrap[2]],
      });
    });
    const words = new Uint32Array((program.uniformBytes ?? 0) / 4);
    return {
      program, samplers, words,
      module: device.createShaderModule({ code: program.sources.wgsl }),
      layout: device.createBindGroupLayout({ entries }),
      buffers: {
        uniforms: buffer(GPUBufferUsage.UNIFORM, words),
        vertices: buffer(GPUBufferUsage.VERTEX, interleave(pass, program)),
        indices: buffer(GPUBufferUsage.INDEX, Uint32Array.from(pass.indices)),
      },
      /** By the target's format. @type {Map<string, GPURenderPipeline>} */
      pipelines: new Map(),
    };
  }

  /** @param {Compiled} shader @param {State} state @param {Texture | null} target */
  function pipeline({ program, module, layout }, { cull, depthTest, depthWrite, depthBias = [0, 0], blend, colorMask, stencil }, target) {
    /** @param {Equation} equation */
    const component = ({ src, dst, op }) => (op === "min" || op === "max" ? { operation: op, dstFactor: "one" } : { operation: op, srcFactor: src, dstFactor: dst });
    /** @param {StencilFace} [face] */
    const side = (face) => face && { compare: face.compare, passOp: face.pass, failOp: face.fail, depthFailOp: face.depthFail };
    const attributes = program.attributes.map(({ location, components }, i) =>
      ({ shaderLocation: location, offset: 16 * i, format: components === 1 ? "float32" : `float32x${components}` }));
    return device.createRenderPipeline(/** @type {GPURenderPipelineDescriptor} */ ({
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      vertex: { module, buffers: attributes.length ? [{ arrayStride: 16 * attributes.length, attributes }] : [] },
      primitive: { frontFace: "cw", cullMode: cull },
      depthStencil: target ? {
        format: DEPTH_FORMAT, depthCompare: depthTest, depthWriteEnabled: depthWrite, depthBiasSlopeScale: depthBias[0], depthBias: Math.trunc(depthBias[1]),
        stencilFront: side(stencil?.front), stencilBack: side(stencil?.back), stencilReadMask: stencil?.readMask, stencilWriteMask: stencil?.writeMask,
      } : undefined,
      fragment: { module, targets: [{
        format: target?.format ?? canvasFormat,
        writeMask: [..."rgba"].reduce((mask, channel, i) => mask | (Number(colorMask.includes(channel)) << i), 0),
        blend: blends(blend.color, blend.alpha) ? { color: component(blend.color), alpha: component(blend.alpha) } : undefined,
      }] },
    }));
  }

  /** @type {Device["texture"]} */
  function texture(shape, contents = []) {
    const { dimension, format, width, height, layers, levels } = shape, { TEXTURE_BINDING, COPY_DST, COPY_SRC, RENDER_ATTACHMENT } = GPUTextureUsage;
    const made = device.createTexture({
      size: [width, height, layers], dimension: dimension === "3d" ? "3d" : "2d", format, mipLevelCount: levels,
      usage: TEXTURE_BINDING | COPY_DST | COPY_SRC | (dimension === "2d" ? RENDER_ATTACHMENT : 0),
    });
    if (!Array.isArray(contents)) queue.copyExternalImageToTexture({ source: contents }, { texture: made }, [width, height]);
    else contents.forEach(({ width, height, layers, data }, mipLevel) =>
      queue.writeTexture({ texture: made, mipLevel }, data, { bytesPerRow: 4 * width, rowsPerImage: height }, [width, height, layers]));
    /** @type {{texture: GPUTexture, view: GPUTextureView, depth?: GPUTexture}} */
    const handle = { texture: made, view: made.createView({ dimension }) };
    return { ...shape, handle, destroy: () => [made, handle.depth].forEach((part) => part?.destroy()) };
  }

  /** @param {Compiled} shader @param {Draw} draw */
  function bind({ program, samplers, words, layout, buffers }, { uniforms, textures }) {
    program.uniforms.forEach(({ rows, columns, layout: { offset = 0, rowStride = 0, elementStride = 0 } = {} }, i) => uniforms[i].forEach((bits, n) => {
      const row = Math.floor(n / columns);
      words[(offset + Math.floor(row / rows) * elementStride + (row % rows) * rowStride) / 4 + (n % columns)] = bits;
    }));
    queue.writeBuffer(buffers.uniforms, 0, words);
    /** @type {GPUBindGroupEntry[]} */
    const entries = words.length ? [{ binding: 0, resource: { buffer: buffers.uniforms } }] : [];
    program.textures.forEach(({ binding }, i) => entries.push({ binding, resource: textures[i].handle.view }, { binding: binding + 1, resource: samplers[i] }));
    return device.createBindGroup({ layout, entries });
  }

  /** @param {GPUCommandEncoder} encoder @param {Draw} draw */
  function begin(encoder, { target, clearDepth }) {
    const load = clearDepth ? "clear" : "load";
    if (target) target.handle.depth ??= device.createTexture({ size: [target.width, target.height], format: DEPTH_FORMAT, usage: GPUTextureUsage.RENDER_ATTACHMENT });
    return encoder.beginRenderPass({
      colorAttachments: [{ view: target?.handle.view ?? context.getCurrentTexture().createView(), loadOp: "load", storeOp: "store" }],
      depthStencilAttachment: target ? {
        view: target.handle.depth.createView(), depthClearValue: 1, depthLoadOp: load, depthStoreOp: "store", stencilLoadOp: load, stencilStoreOp: "store",
      } : undefined,
    });
  }

  return {
    api: "webgpu",
    maxSize: device.limits.maxTextureDimension2D,
    lost: new Promise((resolve) => {
      device.lost.then(({ reason, message }) => reason === "destroyed" || resolve(message));
      device.addEventListener("uncapturederror", (event) => resolve(event.error.message));
    }),
    texture,
    destroy() { device.destroy(); },

    async prepare(pass) {
      if (compiled.has(pass)) return;
      device.pushErrorScope("validation");
      const shader = compile(pass), error = await device.popErrorScope();
      if (error) throw new Error(`WebGPU refused the shader:\n${error.message}`);
      compiled.set(pass, shader);
    },

    forget(pass) {
      Object.values(compiled.get(pass)?.buffers ?? {}).forEach((old) => old.destroy());
      compiled.delete(pass);
    },

    draw(draw) {
      const { pass, target } = draw, shader = /** @type {Compiled} */ (compiled.get(pass)), format = target?.format ?? "canvas";
      const made = shader.pipelines.get(format) ?? pipeline(shader, pass.state, target);
      shader.pipelines.set(format, made);
      const encoder = device.createCommandEncoder(), commands = begin(encoder, draw);
      commands.setPipeline(made);
      commands.setBindGroup(0, bind(shader, draw));
      if (shader.program.attributes.length) commands.setVertexBuffer(0, shader.buffers.vertices);
      commands.setIndexBuffer(shader.buffers.indices, "uint32");
      commands.setStencilReference(pass.state.stencil?.ref ?? 0);
      commands.drawIndexed(pass.indices.length);
      commands.end();
      queue.submit([encoder.finish()]); // now, since the next draw may write the same uniforms
    },

    async read({ width, height, handle }) {
      const bytesPerRow = Math.ceil(width / 64) * 256, encoder = device.createCommandEncoder();
      const staging = device.createBuffer({ size: bytesPerRow * height, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
      encoder.copyTextureToBuffer({ texture: handle.texture }, { buffer: staging, bytesPerRow }, [width, height]);
      queue.submit([encoder.finish()]);
      await staging.mapAsync(GPUMapMode.READ);
      const padded = staging.getMappedRange(), bytes = new Uint8Array(4 * width * height);
      for (let row = 0; row < height; row++) bytes.set(new Uint8Array(padded, row * bytesPerRow, 4 * width), 4 * width * row);
      staging.destroy();
      return bytes;
    },
  };
}

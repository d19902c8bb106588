// ---- The effect.

/** The picture that a pass is drawn over, and its depth. Set them as you would a texture. */
const BACKDROP = "scene-backdrop", DEPTH = "scene-depth";

class Effect {
  /** Whether the canvas shows the picture's alpha. Unity's screen ignores it. */
  transparent = false;

  #canvas;
  #device;
  /** @type {Plan} */
  #plan = { size: [1, 1], values: {}, targets: {}, steps: [], passes: [] };
  /** @type {Map<string, number[]>} */
  #values = new Map();
  /** The textures made of each picture, one for each way in which it is read. @type {Map<string, Map<string, Texture>>} */
  #pictures = new Map();
  /** @type {Map<string, Texture>} */
  #targets = new Map();
  /** Loading takes turns, so that the last call wins. @type {Promise<unknown>} */
  #loading = Promise.resolve();

  /** @param {HTMLCanvasElement | OffscreenCanvas} canvas @param {Device} device */
  constructor(canvas, device) {
    this.#canvas = canvas;
    this.#device = device;
  }

  /**
   * @param {HTMLCanvasElement | OffscreenCanvas} canvas
   * @param {Api} [api] By default WebGPU where there is an adapter, and otherwise WebGL 2.
   */
  static async open(canvas, api) {
    const adapter = api === "webgl2" ? null : await navigator.gpu?.requestAdapter();
    if (api === "webgpu" && !adapter) throw new Error("This browser offers no WebGPU adapter.");
    const device = adapter ? await openWebGPU(canvas, adapter) : openWebGL(canvas);
    await Promise.all([COPY, FILL_DEPTH].map(device.prepare));
    return new Effect(canvas, device);
  }

  get api() { return this.#device.api; }

  /** Resolves with the reason if the browser takes the GPU away. Start again on a new canvas. */
  get lost() { return this.#device.lost; }

  /**
   * Takes a plan, with its values. A texture with no picture gets Unity's stand-in.
   * @param {Plan} plan
   * @param {Map<string, ImageBitmapSource>} [sources]
   */
  load(plan, sources = new Map()) {
    return this.#inTurn(async () => {
      const pictures = new Map();
      try {
        for (const pass of plan.passes) await this.#device.prepare(pass);
        for (const [name, uses] of picturesIn(plan, this.api)) pictures.set(name, await loadPicture(this.#device, name, uses, sources.get(name)));
      } catch (error) {
        this.#release(plan, [...pictures.values()], this.#plan);
        throw error;
      }
      this.#release(this.#plan, [this.#targets, ...this.#pictures.values()], plan);
      this.#plan = plan;
      this.#pictures = pictures;
      this.#values = new Map(Object.entries(plan.values));
    });
  }

  /**
   * Sets a property or a uniform by its name in Unity. Matrices go by rows. Numbers left off the end keep their defaults.
   * @param {string} name
   * @param {number | boolean | ArrayLike<number>} value
   */
  set(name, value) {
    if (this.#plan.fixed?.includes(name)) throw new RangeError(`${name} is compiled in. Convert the shader again, with --set ${name}=${Number(value)}.`);
    if (!this.#values.has(name) && !this.#plan.steps.some((step) => own(step.defaults, name))) {
      throw new RangeError(`There is no value ${name}. The values are: ${[...this.#values.keys()].join(", ")}.`);
    }
    this.#values.set(name, typeof value === "object" ? Array.from(value) : [Number(value)]);
  }

  /**
   * Binds a picture to a texture. The layers of a cube, 3D or array texture are squares from top to bottom.
   * @param {string} name
   * @param {ImageBitmapSource} source An image, a video's present frame, a canvas, a Blob or an ImageData.
   */
  setTexture(name, source) {
    return this.#inTurn(async () => {
      const uses = picturesIn(this.#plan, this.api).get(name);
      if (!uses) throw new RangeError(`There is no texture ${name}. The textures are: ${[...this.#pictures.keys()].join(", ")}.`);
      const textures = await loadPicture(this.#device, name, uses, source);
      this.#pictures.get(name)?.forEach((old) => old.destroy());
      this.#pictures.set(name, textures);
    });
  }

  /** Draws a frame at the canvas's size. @param {number} seconds */
  draw(seconds) {
    const { width, height } = this.#canvas;
    if (width === 0 || height === 0) return;
    for (const step of this.#plan.steps) {
      for (const { from, to } of step.copies ?? []) this.#copy(from, to);
      const target = this.#target(step.target);
      if (step.depth === "scene") {
        this.#device.draw({ pass: FILL_DEPTH, target, uniforms: [], textures: [this.#input(DEPTH, DEPTH_BINDING)], clearDepth: true });
      }
      const pass = this.#plan.passes[step.pass], program = pass.programs[this.api];
      /** @type {Frame} */
      const frame = {
        seconds, target, onQuad: pass.mesh === "quad", widening: (width * this.#plan.size[1]) / (height * this.#plan.size[0]),
        sizeOf: (texture) => this.#sizeOf(own(step.inputs, texture) ?? ""),
      };
      this.#device.draw({
        pass, target, clearDepth: step.depth === "clear",
        uniforms: program.uniforms.map((uniform) => encode(uniform, this.#numbers(uniform.setting, step, frame))),
        textures: program.textures.map((binding) => this.#input(step.inputs[binding.setting], binding)),
      });
    }
    // A WebGPU canvas cannot take straight alpha.
    const alpha = !this.transparent ? OPAQUE : this.api === "webgpu" ? PREMULTIPLIED : STRAIGHT;
    this.#device.draw(copying(this.#result(), null, alpha));
  }

  /** Returns the last frame exactly, with straight alpha. */
  async readPixels() {
    const { width, height } = this.#result(), bytes = await this.#device.read(this.#result());
    const rows = this.api === "webgl2" ? flipped({ width, height, layers: 1, data: bytes }).data : bytes;
    return new ImageData(new Uint8ClampedArray(rows.buffer), width, height);
  }

  /** Gives back everything on the GPU. */
  destroy() {
    this.#release(this.#plan, [this.#targets, ...this.#pictures.values()]);
    this.#device.destroy();
  }

  /** @param {() => Promise<void>} work */
  #inTurn(work) {
    const done = this.#loading.then(work);
    this.#loading = done.catch(() => {}); // its caller hears of it
    return done;
  }

  /** @param {Plan} plan @param {Map<string, Texture>[]} textures @param {Plan} [kept] */
  #release(plan, textures, kept) {
    for (const some of textures) {
      some.forEach((texture) => texture.destroy());
      some.clear();
    }
    plan.passes.filter((pass) => !kept?.passes.includes(pass)).forEach(this.#device.forget);
  }

  /** @param {string} name @param {Step} step @param {Frame} frame */
  #numbers(name, step, frame) {
    const fallback = engineValue(name, step.defaults[name], frame);
    let given = own(step.values ?? {}, name) ?? this.#values.get(name) ?? [];
    if (this.#plan.gamma?.includes(name)) given = given.map((x, i) => (i < 3 ? toLinear(x) : x));
    return [...given, ...fallback.slice(given.length)];
  }

  /** @param {string} name */
  #target(name) {
    const { scale = 1, size, srgb } = this.#plan.targets[name];
    const [width, height] = size ?? [this.#canvas.width, this.#canvas.height].map((side) => Math.max(1, Math.floor(side * scale)));
    let texture = this.#targets.get(name);
    if (texture?.width !== width || texture.height !== height) {
      texture?.destroy();
      texture = this.#device.texture(flat(width, height, byteFormat(srgb)));
      this.#targets.set(name, texture);
    }
    return texture;
  }

  #result() { return this.#target(this.#plan.steps[this.#plan.steps.length - 1].target); }

  /** @param {string} name @param {Binding} binding */
  #input(name, binding) {
    return own(this.#plan.targets, name) ? this.#target(name) : /** @type {Texture} */ (this.#pictures.get(name)?.get(formOf(binding)));
  }

  /** @param {string} name */
  #sizeOf(name) {
    return own(this.#plan.targets, name) ? this.#target(name) : this.#pictures.get(name)?.values().next().value;
  }

  /** @param {string} from @param {string} to */
  #copy(from, to) {
    this.#device.draw(copying(this.#input(from, copyBinding(this.#plan.targets[to].srgb)), this.#target(to), STRAIGHT));
  }
}

/**
 * Lists the pictures that a plan reads, each with the ways in which it is read.
 * @param {Plan} plan @param {Api} api
 */
function picturesIn(plan, api) {
  /** @type {Map<string, Binding[]>} */
  const pictures = new Map();
  /** @type {(name: string, binding: Binding) => unknown} */
  const note = (name, binding) => own(plan.targets, name) || pictures.set(name, [...(pictures.get(name) ?? []), binding]);
  for (const step of plan.steps) {
    for (const { from, to } of step.copies ?? []) note(from, copyBinding(plan.targets[to].srgb));
    if (step.depth === "scene") note(DEPTH, DEPTH_BINDING);
    for (const binding of plan.passes[step.pass].programs[api].textures) note(step.inputs[binding.setting], binding);
  }
  return pictures;
}

/**
 * Looks a name up, and never finds what every object inherits.
 * @template T
 * @param {Record<string, T>} record @param {string} name
 */
function own(record, name) { return Object.hasOwn(record, name) ? record[name] : undefined; }

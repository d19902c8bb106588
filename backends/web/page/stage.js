// ---- The canvas and its clock.

class Stage {
  canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  /** @type {Effect | undefined} */
  effect;
  seconds = 0;
  #size = [1, 1];
  #playing = false;
  #requested = false;
  /** When the last frame of play was drawn. */
  #then = 0;
  #onDrawn;

  /** @param {() => void} onDrawn */
  constructor(onDrawn) {
    this.#onDrawn = onDrawn;
    byId("play").onclick = () => this.play(!this.#playing);
    byId("time").oninput = () => Number.isFinite(byId("time").valueAsNumber) && this.seek(byId("time").valueAsNumber);
    byId("time").onfocus = () => this.play(false);
    scrubs(byId("clock"), byId("time"), 0.01);
    byId("size").onchange = byId("alpha").onchange = () => this.draw();
    byId("frame").onpointermove = (event) => this.#probe(event);
    byId("frame").onpointerleave = () => (byId("probe").value = "");
    new ResizeObserver(() => this.redraw()).observe(byId("frame"));
    document.addEventListener("keydown", (event) => {
      if (event.key !== " " || /** @type {Element} */ (event.target).matches("button, select, textarea, summary, [type=checkbox], [type=color]")) return;
      event.preventDefault();
      this.play(!this.#playing);
    });
  }

  /** Starts again on a new canvas, since one cannot change its API. @param {Api} [api] */
  async open(api) {
    this.effect?.destroy();
    this.effect = undefined;
    const canvas = make("canvas", { role: "img", ariaLabel: "The shader's picture" });
    this.canvas.replaceWith(canvas);
    this.canvas = canvas;
    return Effect.open(canvas, api);
  }

  /** @param {number[]} size The scene's own. */
  offerSizes(size) {
    const chosen = byId("size").value || "scene";
    const sizes = { scene: `Scene, ${size.join("×")}`, fit: "Fit the window", "1280x720": "1280×720", "1920x1080": "1920×1080" };
    byId("size").replaceChildren(...Object.entries(sizes).map(([value, label]) => make("option", { value, selected: value === chosen }, label)));
    this.#size = size;
  }

  /** @param {boolean} playing */
  play(playing) {
    this.#playing = playing;
    this.#then = performance.now();
    byId("play").textContent = playing ? "Pause" : "Play";
    this.redraw();
  }

  /** @param {number} seconds */
  seek(seconds) {
    this.seconds = seconds;
    this.redraw();
  }

  /** Draws before the browser next paints. */
  redraw() {
    if (this.#requested) return;
    this.#requested = true;
    requestAnimationFrame(() => {
      this.#requested = false;
      if (this.#playing) {
        const now = performance.now(), longest = 250; // a hidden tab gets no frames
        this.seconds = Math.round(1000 * this.seconds + Math.min(now - this.#then, longest)) / 1000;
        this.#then = now;
        this.redraw();
      }
      this.draw();
    });
  }

  draw() {
    if (byId("time").valueAsNumber !== this.seconds) byId("time").value = String(this.seconds);
    if (!this.effect) return;
    this.#resize();
    this.effect.transparent = byId("alpha").checked;
    this.effect.draw(this.seconds);
    this.#onDrawn();
  }

  #resize() {
    const { canvas } = this, { clientWidth, clientHeight } = byId("frame"), chosen = byId("size").value;
    const room = (/** @type {number[]} */ [width, height]) => Math.min(clientWidth / width, clientHeight / height);
    const fitted = this.#size.map((side) => Math.max(1, Math.floor(side * room(this.#size) * devicePixelRatio)));
    const [width, height] = chosen === "scene" ? this.#size : chosen === "fit" ? fitted : chosen.split("x").map(Number);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    // Enlarged, each pixel is a whole number of the screen's.
    const zoom = room([width, height]) * devicePixelRatio, scale = (zoom >= 1 ? Math.floor(zoom) : zoom) / devicePixelRatio;
    Object.assign(canvas.style, { width: `${width * scale}px`, height: `${height * scale}px`, imageRendering: zoom >= 1 ? "pixelated" : "auto" });
  }

  /** Shows the pixel under the pointer, counted as `trace --pixel` counts. @param {PointerEvent} event */
  #probe({ target, offsetX, offsetY }) {
    const { canvas, effect } = this;
    if (target !== canvas || !effect) return void (byId("probe").value = "");
    const u = offsetX / canvas.clientWidth, v = offsetY / canvas.clientHeight;
    byId("probe").value = `pixel ${Math.floor(u * canvas.width)},${Math.floor(v * canvas.height)} · viewport ${u.toFixed(3)}, ${(1 - v).toFixed(3)}`;
  }

  /** @param {string} name */
  save(name) {
    this.draw();
    this.canvas.toBlob((png) => {
      if (!png) return;
      const link = make("a", { href: URL.createObjectURL(png), download: name });
      link.click();
      URL.revokeObjectURL(link.href);
    });
  }
}

// ---- The page.

const SCENE_TAB = "Scene file";

class Page {
  /** The last data that had no error. @type {PageData | undefined} */
  #data;
  /** @type {Tuning} */
  #tuning = { values: new Map(), files: new Map() };
  /** Each kind stays until what raised it is mended. @type {Record<"shader" | "variant" | "browser", Diagnostic[]>} */
  #problems = { shader: [], variant: [], browser: [] };
  #drawer = new Drawer();
  #stage = new Stage(() => this.#drawer.refresh());
  /** The size of a dropped picture, which a post effect takes on. @type {number[] | undefined} */
  #pictureSize;
  /** @type {Api | undefined} */
  #api = location.hash === "#webgl2" ? "webgl2" : location.hash === "#webgpu" ? "webgpu" : undefined;
  /** @type {Promise<void>} */
  #work = Promise.resolve();

  /** @param {PageData} data */
  constructor(data) {
    const mainControl = () => this.#data?.controls?.find(({ main }) => main);
    takesDrops(document.body, (file) => this.#setFile(mainControl(), file));
    document.onpaste = (event) => event.clipboardData?.files[0] && this.#setFile(mainControl(), event.clipboardData.files[0]);
    byId("open").onclick = () => {
      const chooser = make("input", { type: "file", accept: "image/*", onchange: () => this.#setFile(mainControl(), chooser.files?.[0]) });
      chooser.click();
    };
    byId("save").onclick = () => this.#stage.save(`${document.title.split("/").pop()}.png`);
    byId("rewind").onclick = () => this.#stage.seek(this.#data?.time ?? 0);
    byId("api").onchange = () => this.#switchTo(/** @type {Api} */ (byId("api").value));
    byId("copy-scene").onclick = () => {
      this.#drawer.open(SCENE_TAB);
      copyWith(byId("copy-scene"), this.sceneFile());
    };
    byId("reset").onclick = () => {
      Object.values(this.#tuning).forEach((each) => each.clear());
      this.#pictureSize = undefined;
      this.#showControls();
      this.#reload();
    };
    this.#take(data);
    if (data.events) this.#listen(data.events);
  }

  /** Waits for what has been asked so far, and returns the picture exactly. It is for scripts that drive the page. */
  async readPixels() {
    for (let work; work !== this.#work; ) await (work = this.#work);
    this.#stage.draw();
    return this.#stage.effect?.readPixels();
  }

  sceneFile() {
    const { canvas, seconds } = this.#stage;
    return this.#data ? sceneFile(this.#data, this.#tuning, [canvas.width, canvas.height], seconds) : "";
  }

  /** @param {string} url */
  #listen(url) {
    const events = new EventSource(url), status = byId("live");
    let shown = byId("data").textContent;
    events.onmessage = ({ data }) => data === shown || this.#take(JSON.parse((shown = data)));
    events.onopen = () => Object.assign(status, { hidden: false, className: "", textContent: "● Watching" });
    events.onerror = () => Object.assign(status, { hidden: false, className: "off", textContent: "○ Preview has stopped" });
  }

  /** Shows a shader, or its errors over the last good picture. @param {PageData} data */
  #take(data) {
    this.#report("shader", data.variants ? [] : (data.diagnostics ?? []).filter(({ severity }) => severity === "error"));
    if (!data.variants) return;
    const isFirst = !this.#data, { values, files } = this.#tuning;
    if (data.time !== this.#data?.time) this.#stage.seek(data.time);
    this.#data = data;
    document.title = /** @type {HTMLElement} */ (document.querySelector("h1")).textContent = data.name;
    const controls = new Map(data.controls?.map((control) => [control.name, control]));
    for (const [name, value] of values) {
      const saved = controls.get(name)?.value; // once a tuned value has been saved, the file leads again
      if (saved?.length !== value.length || saved.every((x, i) => x === value[i])) values.delete(name);
    }
    for (const name of files.keys()) if (!controls.get(name)?.pictures) files.delete(name);
    byId("open").hidden = !data.controls?.some(({ main }) => main);
    this.#showControls();
    this.#reload();
    if (isFirst) this.#attempt(() => this.#chooseAlpha());
  }

  /** Alpha shows, as it does in a rendered PNG, unless that would hide most of the picture. */
  async #chooseAlpha() {
    const bytes = (await this.#stage.effect?.readPixels())?.data ?? new Uint8ClampedArray();
    let solid = 0;
    for (let i = 3; i < bytes.length; i += 4) solid += Number(bytes[i] === 255);
    byId("alpha").checked = solid > 0.8 * (bytes.length / 4);
    this.#stage.draw();
  }

  #showControls() {
    const data = this.#data;
    if (!data) return;
    showInspector(byId("inspector"), data.controls ?? [], {
      tuning: this.#tuning,
      picture: ({ pictures = [] }) => pngAt(data, data.pictures[pictures[0]]),
      setValue: (control, value) => this.#setValue(control, value),
      setFile: (control, file) => this.#setFile(control, file),
    });
  }

  /** @param {Control} control @param {number[]} [value] */
  #setValue(control, value = control.value) {
    if (value.every((x, i) => x === control.value[i])) this.#tuning.values.delete(control.name);
    else this.#tuning.values.set(control.name, value);
    if (control.switches || control.states) return void this.#reload();
    this.#attempt(async () => {
      this.#stage.effect?.set(control.name, value);
      this.#stage.redraw();
    });
  }

  /** A file that cannot be used changes nothing. @param {Control} [control] @param {File} [file] */
  #setFile(control, file) {
    return this.#attempt(async () => {
      if (!control?.pictures) throw new Error("This shader reads no texture.");
      const picture = file && (await createImageBitmap(file).catch(() => Promise.reject(new Error(`${file.name} is not a picture that this browser can read.`))));
      const before = { file: this.#tuning.files.get(control.name), size: this.#pictureSize };
      /** @type {(state: typeof before) => Promise<void>} */
      const use = ({ file, size }) => {
        if (file) this.#tuning.files.set(control.name, file);
        else this.#tuning.files.delete(control.name);
        this.#pictureSize = size;
        this.#showControls();
        return this.#load();
      };
      const isScreen = control.role === "source" || control.role === "scene-color";
      const size = isScreen ? picture && [picture.width, picture.height] : before.size;
      picture?.close();
      await use({ file, size }).catch((error) => use(before).then(() => Promise.reject(error)));
    });
  }

  /** @param {Api} api */
  #switchTo(api) {
    this.#attempt(async () => {
      this.#api = api;
      await this.#load(true);
    });
  }

  #reload() { return this.#attempt(() => this.#load()); }

  /** Hands the effect all that has been chosen. @param {boolean} [anew] */
  async #load(anew) {
    const data = this.#data, stage = this.#stage;
    if (!data) return;
    const variant = variantOf(data, this.#tuning);
    this.#report("variant", variant.diagnostics ?? []);
    if (!variant.plan) return;
    const plan = tunedPlan(data, variant, variant.plan, this.#tuning), warnings = data.diagnostics ?? [];
    /** @type {Map<string, () => string | Diagnostic[]>} */
    const tabs = new Map(codeTabs(plan.passes));
    tabs.set(SCENE_TAB, () => this.sceneFile());
    this.#drawer.offer(warnings.length ? tabs.set(`Warnings (${warnings.length})`, () => warnings) : tabs);

    const effect = (!anew && stage.effect) || (await this.#open());
    await effect.load(plan, picturesOf(data, this.#tuning)).catch((error) => {
      if (effect !== stage.effect) effect.destroy();
      throw error;
    });
    stage.offerSizes(this.#pictureSize ?? plan.size);
    stage.effect = effect;
    stage.draw();
    this.#report("browser", []);
  }

  async #open() {
    const effect = await this.#stage.open(this.#api);
    byId("api").value = effect.api;
    effect.lost.then((message) => {
      if (effect.api === "webgpu" && !this.#api) this.#switchTo("webgl2");
      else if (effect === this.#stage.effect) this.#report("browser", [{ severity: "error", message }]);
    });
    return effect;
  }

  /** Runs some work after all that came before, and shows its error. @param {() => Promise<void>} work */
  #attempt(work) {
    return (this.#work = this.#work.then(work).catch((error) => this.#report("browser", [{ severity: "error", message: error.message }])));
  }

  /** @param {"shader" | "variant" | "browser"} kind @param {Diagnostic[]} diagnostics */
  #report(kind, diagnostics) {
    this.#problems[kind] = diagnostics;
    const all = Object.values(this.#problems).flat();
    byId("problems").replaceChildren(...all.map(problemElement));
    byId("problems").hidden = all.length === 0;
  }
}

Object.assign(window, { page: new Page(JSON.parse(byId("data").textContent)) });

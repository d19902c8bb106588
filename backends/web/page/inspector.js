// ---- The controls.

const SECTIONS = { properties: "Properties", script: "Set by a script", scene: "From the camera", hidden: "Hidden, or set by Unity", unused: "No effect on this page" };

/**
 * @typedef {object} Inspected
 * @property {Tuning} tuning
 * @property {(control: Control) => Blob} picture The scene's own.
 * @property {(control: Control, value?: number[]) => void} setValue With none, it goes back to the scene's.
 * @property {(control: Control, file?: File) => Promise<void>} setFile
 */

/**
 * @typedef {(control: Control, get: () => number[], set: (value: number[]) => void) => {parts: HTMLElement[], columns?: number, show?: () => void}} Widget
 */

/** @param {HTMLElement} into @param {Control[]} controls @param {Inspected} inspected */
function showInspector(into, controls, inspected) {
  const wasOpen = new Map([...into.querySelectorAll("details")].map((section) => [section.className, section.open]));
  into.querySelectorAll("img").forEach((thumbnail) => URL.revokeObjectURL(thumbnail.src));
  into.replaceChildren(...Object.entries(SECTIONS).flatMap(([section, title]) => {
    const rows = controls.filter((control) => control.section === section).flatMap((control) =>
      [control.header ? make("h2", {}, control.header) : "", control.kind === "picture" ? pictureRow(control, inspected) : valueRow(control, inspected)]);
    const open = wasOpen.get(section) ?? (section !== "hidden" && section !== "unused");
    return rows.length ? [make("details", { className: section, open }, make("summary", {}, title), ...rows)] : [];
  }));
  if (!controls.length) into.append(make("p", { className: "quiet" }, "There is nothing to tune."));
}

/** @param {Control} control @param {HTMLElement[]} parts @param {() => void} reset */
function row({ name, label, kind, tooltip }, parts, reset) {
  const text = kind === "tiling" ? `Tiling and offset of ${name.slice(0, -"_ST".length)}` : label;
  const caption = make("label", { title: [name, tooltip].filter(Boolean).join("\n") }, text);
  const widget = make("div", { className: `widget ${kind}`, role: "group", ariaLabel: text }, ...parts);
  const element = make("div", { className: "row" }, caption, widget, make("button", { title: "Reset", ariaLabel: `Reset ${text}`, onclick: reset }, "↺"));
  element.dataset.name = name;
  for (const part of parts) if (part.matches("input, select, textarea")) part.ariaLabel ??= text;
  return { element, caption, widget };
}

/** @param {Control} control @param {Inspected} inspected */
function valueRow(control, { tuning, setValue }) {
  const get = () => tuning.values.get(control.name) ?? control.value;
  const set = (/** @type {number[] | undefined} */ value) => {
    setValue(control, value);
    refresh();
  };
  const { parts, columns = 1, show } = WIDGETS[control.value.length > 32 ? "list" : control.kind](control, get, set);
  const { element, caption, widget } = row(control, parts, () => set(undefined));
  const fields = /** @type {HTMLInputElement[]} */ ([...widget.querySelectorAll("[type=number]")]);
  if (fields.length === 1) scrubs(caption, fields[0], control.range && Math.abs(control.range[1] - control.range[0]) / 300);
  widget.style.setProperty("--columns", String(columns));
  function refresh() {
    element.classList.toggle("tuned", tuning.values.has(control.name));
    // What is being typed is left alone.
    fields.forEach((field, i) => field.valueAsNumber === get()[i] || (field.value = String(tidy(get()[i]))));
    show?.();
  }
  refresh();
  return element;
}

/**
 * Returns a field for each of a control's numbers, with a letter before it if there is one.
 * @param {Control} control @param {() => number[]} get @param {(value: number[]) => void} set @param {ArrayLike<string>} [letters]
 */
function numberFields({ value, whole }, get, set, letters = "") {
  return value.map((_, i) => {
    const field = make("input", { type: "number", step: whole ? "1" : "any" });
    field.oninput = () => Number.isFinite(field.valueAsNumber) && set(get().with(i, field.valueAsNumber));
    if (!letters[i]) return field;
    const letter = make("span", {}, letters[i]);
    scrubs(letter, field);
    return make("label", { className: "field" }, letter, field);
  });
}

/** @type {Record<string, Widget>} */
const WIDGETS = {
  fields(control, get, set) {
    const count = control.value.length, columns = control.columns ?? count, isVector = count > 1 && columns === count && count <= 4;
    return { parts: numberFields(control, get, set, isVector ? "xyzw" : ""), columns: columns > 1 ? Math.min(columns, 4) : Math.min(count, 4) };
  },

  tiling: (control, get, set) => ({ parts: numberFields(control, get, set, ["×u", "×v", "+u", "+v"]), columns: 2 }),

  slider(control, get, set) {
    const [min, max] = (control.range ?? []).toSorted((a, b) => a - b).map(String);
    const slider = make("input", { type: "range", min, max, step: control.whole ? "1" : "any" });
    const digits = Math.min(Math.max(3 - Math.floor(Math.log10(Number(max) - Number(min))), 0), 20);
    slider.oninput = () => set([Number(slider.valueAsNumber.toFixed(digits))]);
    return { parts: [slider, Object.assign(numberFields(control, get, set)[0], { min, max })], show: () => (slider.value = String(get()[0])) };
  },

  color(control, get, set) {
    // The picker shows an HDR colour's hue, and keeps its intensity.
    const picker = make("input", { type: "color" }), intensity = () => Math.max(1, ...get().slice(0, 3));
    let held = 0;
    picker.onchange = () => (held = 0);
    picker.oninput = () => {
      held ||= intensity();
      set(get().map((x, i) => (i < 3 ? Number(((parseInt(picker.value.slice(1 + 2 * i, 3 + 2 * i), 16) / 255) * held).toFixed(4)) : x)));
    };
    const hex = (/** @type {number} */ x) => Math.round((255 * Math.max(x, 0)) / Math.max(held, intensity())).toString(16).padStart(2, "0");
    const show = () => (picker.value = `#${get().slice(0, 3).map(hex).join("")}`);
    return { parts: [picker, ...numberFields(control, get, set, "rgba")], columns: control.value.length, show };
  },

  toggle(_, get, set) {
    const box = make("input", { type: "checkbox", onchange: () => set([Number(box.checked)]) });
    return { parts: [box], show: () => (box.checked = get()[0] !== 0) };
  },

  enum({ options = [], value: [start] }, get, set) {
    const all = options.some(({ value }) => value === start) ? options : [...options, { label: String(start), value: start }];
    const menu = make("select", { onchange: () => set([Number(menu.value)]) }, ...all.map(({ label, value }) => make("option", { value: String(value) }, label)));
    return { parts: [menu], show: () => (menu.value = String(get()[0])) };
  },

  list({ value }, get, set) {
    const box = make("textarea", { rows: 3, spellcheck: false });
    box.oninput = () => {
      const typed = box.value.split(/[\s,]+/).filter(Boolean).map(Number);
      if (typed.every(Number.isFinite)) set(value.map((x, i) => typed[i] ?? x));
    };
    return { parts: [box], show: () => document.activeElement === box || (box.value = get().map(tidy).join(", ")) };
  },
};

/** @param {Control} control @param {Inspected} inspected */
function pictureRow(control, { tuning, picture, setFile }) {
  if (!control.pictures) return row(control, [make("span", {}, "Not read")], () => {}).element;
  const file = tuning.files.get(control.name), chooser = make("input", { type: "file", accept: "image/*", hidden: true });
  chooser.onchange = () => chooser.files?.[0] && setFile(control, chooser.files[0]);
  const choose = () => chooser.click();
  const thumbnail = make("img", { src: URL.createObjectURL(file ?? picture(control)), className: control.role, alt: "", draggable: false, onclick: choose });
  const { element } = row(control, [thumbnail, make("button", { onclick: choose }, file?.name ?? "Choose or drop"), chooser], () => setFile(control));
  element.classList.toggle("tuned", !!file);
  takesDrops(element, (dropped) => setFile(control, dropped));
  return element;
}

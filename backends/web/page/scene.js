// ---- The scene, as the user has tuned it.

/** @param {Control} control @param {Tuning} tuning */
function valueOf(control, tuning) { return tuning.values.get(control.name) ?? control.value; }

/** @param {PageData} data @param {number} place */
function pngAt(data, place) {
  return new Blob([Uint8Array.from(atob(data.pngs[place]), (character) => character.charCodeAt(0))], { type: "image/png" });
}

/** Returns the variant that the toggles and enums choose. @param {PageData} data @param {Tuning} tuning @returns {Variant} */
function variantOf(data, tuning) {
  const switches = (data.controls ?? []).filter((control) => control.switches);
  const variant = data.variants?.find(({ switched }) =>
    switches.every((control) => valueOf(control, tuning)[0] === (own(switched ?? {}, control.name) ?? control.value[0])));
  const hint = "copy the scene file, save it beside the shader, and the next page starts from this variant";
  return variant ?? { switched: null, diagnostics: [{ severity: "error", message: "the shader has too many variants for one page, and this one was left out", hint }] };
}

/**
 * Completes a variant's plan with its code, and with the tuned values and render state.
 * @param {PageData} data @param {Variant} variant @param {Plan} plan @param {Tuning} tuning
 * @returns {Plan}
 */
function tunedPlan(data, variant, plan, tuning) {
  const controls = data.controls ?? [];
  const passes = plan.passes.map((pass, i) => {
    const sources = Object.fromEntries(Object.entries(variant.sources?.[i] ?? {}).map(([extension, place]) => [extension, data.sources[place]]));
    let state = pass.state;
    for (const control of controls) {
      const chosen = control.states?.[control.options?.findIndex(({ value }) => value === tuning.values.get(control.name)?.[0]) ?? -1];
      if (chosen) state = changed(state, data.variants?.[0].plan?.passes[i].state, chosen[i]);
    }
    return { ...pass, state, programs: { webgl2: { ...pass.programs.webgl2, sources }, webgpu: { ...pass.programs.webgpu, sources } } };
  });
  const values = controls.filter(({ kind }) => kind !== "picture").map((control) => [control.name, valueOf(control, tuning)]);
  return { ...plan, passes, values: { ...plan.values, ...Object.fromEntries(values) } };
}

/**
 * Makes those changes to a value that lead from before to after.
 * @template T
 * @param {T} value @param {any} before @param {any} after
 * @returns {T}
 */
function changed(value, before, after) {
  if (JSON.stringify(before) === JSON.stringify(after)) return value;
  if (![value, before, after].every((each) => each?.constructor === Object)) return after;
  const keys = Object.keys({ ...value, ...after });
  return /** @type {T} */ (Object.fromEntries(keys.map((key) => [key, changed(/** @type {any} */ (value)[key], before[key], after[key])])));
}

/** Returns the scene's pictures, with the user's own in their places. @param {PageData} data @param {Tuning} tuning */
function picturesOf(data, tuning) {
  const mine = (data.controls ?? []).flatMap(({ name, pictures = [] }) => {
    const file = tuning.files.get(name);
    return file ? pictures.map((picture) => /** @type {[string, Blob]} */ ([picture, file])) : [];
  });
  const places = { ...data.pictures, ...(mine.some(([name]) => name === BACKDROP) ? data.bare : {}) };
  return new Map([...Object.entries(places).map(([name, place]) => /** @type {[string, Blob]} */ ([name, pngAt(data, place)])), ...mine]);
}

/** @param {PageData} data @param {Tuning} tuning @param {number[]} size @param {number} seconds */
function sceneFile({ scene }, tuning, size, seconds) {
  /** @param {number} x */
  const number = (x) => (!Number.isFinite(x) ? String(x).slice(0, x < 0 ? 4 : 3).toLowerCase() : Math.abs(x) > 2 ** 53 ? x.toExponential() : String(x));
  const values = [...new Map([...Object.entries(scene.values), ...tuning.values])].map(([name, value]) =>
    `${/^\w+$/.test(name) ? name : JSON.stringify(name)} = ${value.length === 1 ? number(value[0]) : `[${value.map(number).join(", ")}]`}\n`);
  const dropped = [...tuning.files].map(([name, file]) => `# ${name} had the picture ${JSON.stringify(file.name)}.\n`);
  const keys = `${scene.keys}size = [${size.join(", ")}]\ntime = ${number(seconds)}\n`;
  return [keys, values.length ? `[values]\n${values.join("")}` : "", scene.tables + dropped.join("")].filter(Boolean).join("\n");
}

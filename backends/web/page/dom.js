// ---- Elements. Users' text only ever goes in as text nodes and properties.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {object} properties @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** @param {string} id */
function byId(id) { return /** @type {HTMLInputElement} */ (document.getElementById(id)); }

/** Drops the digits that dragging and rounding leave. @param {number} x */
function tidy(x) { return Number.isInteger(x) ? x : Number(Number(x).toPrecision(7)); }

/**
 * Lets a label be dragged to change a number field, as in Unity. Shift is faster, and Alt finer.
 * @param {HTMLElement} handle @param {HTMLInputElement} field @param {number} [perPixel]
 */
function scrubs(handle, field, perPixel) {
  handle.classList.add("scrub");
  handle.onclick = (event) => event.preventDefault(); // a focused field would not follow its value
  handle.onpointerdown = (down) => {
    let value = field.valueAsNumber || 0, x = down.clientX;
    const rate = perPixel ?? (field.step === "1" ? 0.1 : Math.max(0.2, Math.sqrt(Math.abs(value))) / 100);
    handle.setPointerCapture(down.pointerId);
    handle.onlostpointercapture = () => (handle.onpointermove = null);
    handle.onpointermove = (move) => {
      value += (move.clientX - x) * rate * (move.shiftKey ? 10 : move.altKey ? 0.1 : 1);
      value = Math.min(Math.max(value, Number(field.min || -Infinity)), Number(field.max || Infinity));
      x = move.clientX;
      field.value = String(Number(value.toFixed(field.step === "1" ? 0 : Math.max(3, Math.ceil(-Math.log10(rate))))));
      field.dispatchEvent(new Event("input"));
    };
  };
}

/** @param {HTMLElement} element @param {(file: File) => void} take */
function takesDrops(element, take) {
  element.ondragover = (event) => {
    event.preventDefault();
    event.stopPropagation();
    element.classList.add("dropping");
  };
  element.ondragleave = () => element.classList.remove("dropping");
  element.ondrop = (event) => {
    event.preventDefault();
    event.stopPropagation();
    element.classList.remove("dropping");
    if (event.dataTransfer?.files[0]) take(event.dataTransfer.files[0]);
  };
}

/** @param {HTMLElement} button @param {string} text */
async function copyWith(button, text) {
  const label = (button.dataset.label ??= button.textContent);
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  } catch {
    button.textContent = "The browser would not copy it";
  }
  setTimeout(() => (button.textContent = label), 1500);
}

/** @param {Diagnostic} diagnostic */
function problemElement({ severity, code, hint, notes = [], ...main }) {
  /** @type {(note: Note, kind: string) => HTMLElement[]} */
  const lines = ({ file, line, column = 1, source = "", message }, kind) => {
    const place = make("span", { className: "quiet" }, !file ? "" : line ? `${file}:${line}:${column} ` : `${file} `);
    const heading = make("p", {}, place, make("b", {}, `${kind}: `), message);
    if (!line) return [heading];
    const before = [...source].slice(0, column - 1).join(""), [, word, after] = /^(\w+|.?)(.*)$/su.exec(source.slice(before.length)) ?? [];
    return [heading, make("pre", {}, make("span", { className: "quiet" }, `${line}  `), before.trimStart(), make("mark", {}, word || " "), after)];
  };
  return make("div", { className: `problem ${severity}`, title: code ?? "" }, ...lines(main, severity), ...notes.flatMap((note) => lines(note, "note")),
    hint ? make("p", { className: "quiet" }, `hint: ${hint}`) : "");
}

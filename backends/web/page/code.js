// ---- The drawer of code.

/** The kinds of token that get a colour. */
const TOKENS = new RegExp([
  String.raw`(?<comment>\/\/.*|\/\*[^]*?\*\/|^# .*)`,
  String.raw`(?<word>^#\w+|@\w+|\b(?:break|case|const|continue|default|discard|do|else|false|flat|fn|for|highp|if|in|inout|layout|let|loop|out|precision|return|struct|switch|true|uniform|var|while)\b)`,
  String.raw`(?<type>\b(?:void|bool|u?int|float|[fiu]32|[biu]?vec\d[fiu]?|mat\d(?:x\d)?f?|array|sampler(?:2D\w*|3D|Cube)?|texture_\w+)\b)`,
  String.raw`(?<number>\b\d[\w.]*)`,
].join("|"), "gm");

/** @param {string} text */
function highlighted(text) {
  const pieces = document.createDocumentFragment();
  let end = 0;
  for (const token of text.matchAll(TOKENS)) {
    const className = Object.keys(token.groups ?? {}).find((kind) => token.groups?.[kind]);
    pieces.append(text.slice(end, token.index), make("span", { className }, token[0]));
    end = token.index + token[0].length;
  }
  pieces.append(text.slice(end));
  return pieces;
}

/** Tabs that each open a text, or a list of diagnostics. Pressing the open one shuts the drawer. */
class Drawer {
  /** @type {Map<string, () => string | Diagnostic[]>} */
  #tabs = new Map();
  #open = "";
  #text = "";

  constructor() { byId("copy-code").onclick = () => copyWith(byId("copy-code"), this.#text); }

  /** @param {Map<string, () => string | Diagnostic[]>} tabs */
  offer(tabs) {
    this.#tabs = tabs;
    this.open(this.#open);
  }

  /** @param {string} title */
  open(title) {
    this.#open = title;
    this.#text = "";
    byId("tabs").replaceChildren(...[...this.#tabs.keys()].map((each) =>
      make("button", { ariaPressed: String(each === title), onclick: () => this.open(each === title ? "" : each) }, each)));
    this.refresh();
  }

  refresh() {
    const contents = this.#tabs.get(this.#open)?.();
    byId("listing").hidden = contents === undefined;
    byId("copy-code").hidden = typeof contents !== "string";
    if (typeof contents === "object") byId("listing").replaceChildren(...contents.map(problemElement));
    else if (contents !== undefined && contents !== this.#text) byId("listing").replaceChildren(highlighted((this.#text = contents)));
  }
}

/** @param {Pass[]} passes @returns {[string, () => string][]} */
function codeTabs(passes) {
  return passes.flatMap(({ name, programs: { webgl2, webgpu } }) =>
    Object.entries({ "GLSL fragment": webgl2.sources.frag, "GLSL vertex": webgl2.sources.vert, WGSL: webgpu.sources.wgsl })
      .map(([title, text]) => /** @type {[string, () => string]} */ ([passes.length > 1 ? `${name}: ${title}` : title, () => text])));
}

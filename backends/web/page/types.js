// ---- What the page is handed.

/**
 * @typedef {{file?: string, line?: number, column?: number, source?: string, message: string}} Note
 * @typedef {Note & {severity: string, code?: string, hint?: string, notes?: Note[]}} Diagnostic
 * @typedef {{name: string, label: string, kind: string, section: string, header?: string, tooltip?: string,
 *   value: number[], range?: number[], whole?: boolean, columns?: number, options?: {label: string, value: number}[],
 *   switches?: boolean, states?: State[][], role?: string, pictures?: string[], main?: boolean}} Control
 * @typedef {{switched: Record<string, number> | null, plan?: Plan, sources?: Record<string, number>[], diagnostics?: Diagnostic[]}} Variant
 * @typedef {{name: string, time: number, controls: Control[] | null, variants: Variant[] | null, diagnostics?: Diagnostic[],
 *   scene: {keys: string, tables: string, values: Record<string, number[]>},
 *   pictures: Record<string, number>, bare: Record<string, number>, pngs: string[], sources: string[], events?: string}} PageData
 */

/**
 * @typedef {object} Tuning What the user has changed, by the controls' names. It outlives a reload of the shader.
 * @property {Map<string, number[]>} values
 * @property {Map<string, File>} files
 */

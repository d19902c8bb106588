/**
 * Sets the effect up on a canvas that has no context yet.
 * @param {HTMLCanvasElement | OffscreenCanvas} canvas
 * @param {object} [options]
 * @param {Api} [options.api] By default WebGPU where there is an adapter, and otherwise WebGL 2.
 * @param {Record<string, ImageBitmapSource>} [options.textures] Pictures, by the names of their textures.
 */
export async function createEffect(canvas, { api, textures = {} } = {}) {
  const effect = await Effect.open(canvas, api);
  await effect.load(plan);
  for (const [name, source] of Object.entries(textures)) await effect.setTexture(name, source);
  return effect;
}

// @ts-check
// Reads one JSON string of WGSL from each line, and answers each with a JSON string of Tint's errors.
// The answers go to descriptor 3, since Dawn prints its warnings to standard output.
import { writeSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { create } from 'webgpu';

/** @type {GPU} */
const gpu = create(['backend=null']);
// Dawn crashes if its instance is collected.
Object.assign(globalThis, { gpu });
const device = await (await gpu.requestAdapter())?.requestDevice();
if (!device) throw new Error('Dawn has no null adapter');

/**
 * @param {GPUDevice} device
 * @param {string} code
 * @returns {Promise<string>}
 */
async function errorsIn(device, code) {
  device.pushErrorScope('validation');
  const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
  await device.popErrorScope();
  return messages.filter((m) => m.type === 'error').map((m) => `${m.lineNum}:${m.linePos}: ${m.message}`).join('\n');
}

for await (const line of createInterface({ input: process.stdin })) {
  writeSync(3, JSON.stringify(await errorsIn(device, JSON.parse(line))) + '\n');
}
process.exit(0);

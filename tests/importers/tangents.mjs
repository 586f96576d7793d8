// Prints how a GLB file's tangents differ from those of MikkTSpace itself, which three.js carries:
// the largest angle in degrees, and how many corners there are and how many have the other sign.
import { readFileSync } from 'node:fs';
import { generateTangents, ready } from 'three/addons/libs/mikktspace.module.js';

const file = readFileSync(process.argv[2]);
const binary = 28 + file.readUInt32LE(12);
const gltf = JSON.parse(file.subarray(20, binary - 8));
function numbers(accessor) {
  const { bufferView, componentType } = gltf.accessors[accessor];
  const { byteOffset = 0, byteLength } = gltf.bufferViews[bufferView];
  const List = { 5123: Uint16Array, 5125: Uint32Array, 5126: Float32Array }[componentType];
  return new List(new Uint8Array(file.subarray(binary + byteOffset, binary + byteOffset + byteLength)).buffer);
}
const { attributes, indices } = gltf.meshes[0].primitives[0];
const corners = [...numbers(indices)];
function atCorners(name, width) {
  const values = numbers(attributes[name]);
  return Float32Array.from(corners.flatMap((i) => [...values.subarray(width * i, width * (i + 1))]));
}

await ready;
const theirs = generateTangents(atCorners('POSITION', 3), atCorners('NORMAL', 3), atCorners('TEXCOORD_0', 2));
const ours = atCorners('TANGENT', 4);
const result = { corners: corners.length, degrees: 0, mirrored: 0 };
for (let i = 0; i < ours.length; i += 4) {
  const chord = Math.hypot(...[0, 1, 2].map((k) => ours[i + k] - theirs[i + k]));
  result.degrees = Math.max(result.degrees, (360 / Math.PI) * Math.asin(chord / 2));
  // In glTF v runs down, which turns the sign around.
  if (ours[i + 3] !== -theirs[i + 3]) result.mirrored += 1;
}
console.log(JSON.stringify(result));

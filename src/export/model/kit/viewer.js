// Shows planet.glb with the sea and the air drawn by the shaders beside it. Drag to turn, and scroll
// to come closer. With ?time=3 in the address it draws that moment and stops; ?distance=1.5 (radii)
// moves the camera, and ?stock leaves the shaders out.
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const query = new URLSearchParams(location.search);
const parameters = await (await fetch('parameters.json')).json();
document.title = parameters.name;

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setClearColor(0x04050a);
renderer.setPixelRatio(devicePixelRatio);
const camera = new THREE.PerspectiveCamera(35);
camera.position.set(0.94, 0.3, 0.16).setLength(Number(query.get('distance') ?? 2 + 1.7 * parameters.reach));
const controls = new OrbitControls(camera, renderer.domElement);
controls.enablePan = false;
controls.minDistance = 1.08;

// The scene is in the planet's radii, as the shaders are.
const scene = new THREE.Scene();
const planet = (await new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).loadAsync('planet.glb')).scene;
planet.scale.setScalar(1 / parameters.radius);
const sun = new THREE.DirectionalLight(0xffffff, Math.PI);
sun.position.set(0.72, 0.42, 0.72).normalize();
scene.add(planet, sun, new THREE.AmbientLight(0xffffff, 0.03 * Math.PI));

const shared = {
  planet_to_clip: { value: new THREE.Matrix4() },
  eye: { value: camera.position },
  to_sun: { value: sun.position },
  time: { value: 0 },
};

// three.js writes the #version line itself.
const glsl = async (file) => (await (await fetch(file)).text()).replace(/^#version.*/, '');

async function uniformOf(value) {
  if (typeof value !== 'string') return { value };
  const texture = await new THREE.TextureLoader().loadAsync(value);
  return { value: Object.assign(texture, { flipY: false, generateMipmaps: false, minFilter: THREE.LinearFilter }) };
}

async function addShell(part, renderOrder, settings) {
  const uniforms = { ...shared };
  for (const [name, value] of Object.entries(parameters[part])) uniforms[name] = await uniformOf(value);
  const material = new THREE.RawShaderMaterial({
    glslVersion: THREE.GLSL3, vertexShader: await glsl('shell.vert'), fragmentShader: await glsl(`${part}.frag`),
    uniforms, transparent: true, premultipliedAlpha: true, depthWrite: false, ...settings,
  });
  const shell = new THREE.Mesh(new THREE.SphereGeometry(1, 256, 128), material);
  scene.add(Object.assign(shell, { renderOrder, frustumCulled: false }));
}

if (parameters.ocean && !query.has('stock')) await addShell('ocean', -2, {});
if (parameters.atmosphere && !query.has('stock')) {
  await addShell('atmosphere', 1, { side: THREE.BackSide, depthTest: false });
  planet.traverse((part) => { if (part.isMesh && part.name.endsWith('_atmosphere')) part.visible = false; });
}
planet.traverse((part) => { if (part.isMesh && part.name.endsWith('_rings')) part.renderOrder = 2; });

function draw(seconds) {
  if (renderer.getSize(new THREE.Vector2()).distanceTo({ x: innerWidth, y: innerHeight }) > 0) {
    renderer.setSize(innerWidth, innerHeight);
  }
  controls.update();
  const distance = camera.position.length();
  Object.assign(camera, { aspect: innerWidth / innerHeight, near: 0.05 * (distance - 1), far: distance + 2 * parameters.reach });
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld();
  shared.planet_to_clip.value.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
  shared.time.value = seconds;
  renderer.render(scene, camera);
}

document.getElementById('help').replaceWith(renderer.domElement);
if (query.has('time')) {
  addEventListener('resize', () => draw(Number(query.get('time'))));
  draw(Number(query.get('time')));
} else {
  renderer.setAnimationLoop((milliseconds) => draw(milliseconds / 1000));
}

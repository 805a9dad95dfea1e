// Runs in the test page: the toon benchmark's spheres in three.js with three-vrm's MToon.
import { MToonMaterial } from "@pixiv/three-vrm";
import * as THREE from "three";

export function threeSpheres({ engine, camera: view }, places, segments) {
  const renderer = new THREE.WebGLRenderer({ antialias: false, stencil: true });
  renderer.setSize(engine.getRenderWidth(), engine.getRenderHeight());
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(0.3, 0.3, 0.3).convertSRGBToLinear();
  const camera = new THREE.PerspectiveCamera((view.fov * 180) / Math.PI, 1, view.minZ, view.maxZ);
  camera.position.z = view.radius;
  const sun = new THREE.DirectionalLight(0xffffff, Math.PI);
  sun.position.set(1, 1, 1);
  scene.add(sun);
  const material = new MToonMaterial({
    color: new THREE.Color(0.8, 0.4, 0.2),
    shadeColorFactor: new THREE.Color(0.4, 0.15, 0.1),
  });
  for (const { position, diameter } of places) {
    // As many rings and sectors as Babylon's sphere of this many segments.
    const mesh = new THREE.Mesh(new THREE.SphereGeometry(diameter / 2, 2 * (segments + 2), segments + 2), material);
    scene.add(mesh);
    mesh.position.fromArray(position);
  }
  const gl = renderer.getContext();
  const pixel = new Uint8Array(4);
  return {
    canvas: renderer.domElement,
    render: () => renderer.render(scene, camera),
    finish: () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel),
    dispose: () => renderer.dispose(),
  };
}

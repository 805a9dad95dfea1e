async function avatarAt(stage, { clip, seconds, expressions = {}, side = 0.5, isClose }) {
  const { scene, camera } = stage;
  scene.clearColor = new B.Color4(0.36, 0.39, 0.46, 1);
  CM.RegisterVrmLoader();
  const avatar = CM.VrmAvatar.Get((await B.ImportMeshAsync("/assets/vrm0/Godette.vrm", scene)).meshes[0]);
  avatar.autoUpdate = false;
  stage.sun([0.9, 0.5, -0.8], 0.85 * Math.PI);
  new B.HemisphericLight("sky", B.Vector3.Up(), scene).intensity = 0.25;

  const group = avatar.retarget(await CM.LoadVrmAnimationAsync(`/assets/vrma/${clip}.vrma`, scene));
  group.start(true).pause();
  for (let frame = 0; frame < 60 * seconds; frame++) {
    group.goToFrame(frame % group.to);
    avatar.update(1 / 60);
  }
  camera.target = isClose ? avatar.lookAt.getOrigin().addInPlaceFromFloats(0, 0, 0.1) : new B.Vector3(0, 0.7, 0);
  camera.setPosition(camera.target.add(new B.Vector3(side, 0.1, -1).scale(isClose ? 0.85 : 1.8)));
  if (isClose) avatar.lookAt.target = camera;
  for (const name in expressions) avatar.expressions.set(name, expressions[name]);
  avatar.update(0);
  return stage.capture();
}

/** A fox that has stepped aside, and whose tail follows. */
async function foxAfter(stage, seconds) {
  const { scene, camera } = stage;
  scene.clearColor = new B.Color4(0.36, 0.39, 0.46, 1);
  const [root] = (await stage.load("fur/Fox.glb")).meshes;
  stage.sun([0.4, 1, 0.3]);
  new B.HemisphericLight("sky", B.Vector3.Up(), scene).intensity = 0.4;
  const springs = new CM.SpringBones(root, { chains: [scene.transformNodes.find(({ name }) => /Tail01/.test(name))] });
  springs.autoUpdate = false;
  for (let frame = 1; frame <= 60 * seconds; frame++) {
    root.position.x = 30 * (1 - Math.cos(Math.PI * Math.min(frame / 24, 1)));
    springs.update(1 / 60);
  }
  Object.assign(camera, { maxZ: 1000, target: new B.Vector3(root.position.x, 35, -15) });
  camera.setPosition(camera.target.add(new B.Vector3(0, 190, -90)));
  return stage.capture();
}

export default [
  {
    name: "vrm",
    needsAssets: true,
    options: { size: 320, rightHanded: true },
    scene: avatarAt,
    frames: [
      { clip: "Walk", seconds: 1.6 },
      { clip: "Run", seconds: 1.1, side: 0.9 },
      { clip: "Idle", seconds: 1, isClose: true, side: 0.45, expressions: { aa: 0.7 } },
      { clip: "Idle", seconds: 1, isClose: true, side: -0.1, expressions: { blinkLeft: 1, relaxed: 0.4 } },
    ],
  },
  {
    name: "springs",
    needsAssets: true,
    options: { size: 220 },
    scene: foxAfter,
    frames: [0, 0.12, 0.25, 0.4, 0.55, 1.2],
  },
];

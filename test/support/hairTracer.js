// Photons traced through a double cylinder in three dimensions, with none of the shader's tables or shortcuts: Snell's
// law and total reflection at the cuticle, Henyey-Greenstein scattering in the medulla, and Beer's law in both.
import { seeded } from "../../assets/medullaWalks.js";
import { absorptionOf, scaleOf, widthOf } from "./hairFormulas.js";

const { abs, asin, atan2, cos, exp, floor, log, min, PI, sin, sqrt } = Math;

/** Yan et al.'s layered cuticle, for the cosine of the angle outside. */
export function cuticle(c, { indexOfRefraction: eta, cuticleLayers: layers }) {
  const t = sqrt(1 - (1 - c * c) / eta ** 2);
  const [s, p] = [((c - eta * t) / (c + eta * t)) ** 2, ((eta * c - t) / (eta * c + t)) ** 2];
  const plate = s / (1 + s) + p / (1 + p);
  return (layers * plate) / (1 + (layers - 1) * plate);
}

/** A photon in a fibre of radius 1 along z. */
class Photon {
  cortex = 0;
  medulla = 0;
  hasScattered = false;

  constructor(x, y, dx, dy, dz) {
    Object.assign(this, { x, y, dx, dy, dz });
  }

  /** The distance to the near (−1) or far (1) side of a cylinder, or NaN. */
  distanceTo(radius, side) {
    const { x, y, dx, dy } = this;
    const a = dx * dx + dy * dy;
    const b = x * dx + y * dy;
    return (side * sqrt(b * b - a * (x * x + y * y - radius * radius)) - b) / a;
  }

  advance(distance) {
    this.x += distance * this.dx;
    this.y += distance * this.dy;
    return distance;
  }

  /** Scales the direction and adds a multiple of the cuticle's normal, as refraction and reflection do. */
  deflect(scale, outward) {
    this.dx = scale * this.dx + outward * this.x;
    this.dy = scale * this.dy + outward * this.y;
    this.dz *= scale;
  }

  scatter(g, random) {
    const c = g ? (1 + g * g - ((1 - g * g) / (1 - g + 2 * g * random())) ** 2) / (2 * g) : 2 * random() - 1;
    const around = 2 * PI * random();
    const { dx, dy, dz } = this;
    const flat = sqrt(dx * dx + dy * dy);
    const u = (sqrt(1 - c * c) * cos(around)) / flat;
    const v = (sqrt(1 - c * c) * sin(around)) / flat;
    this.dx = c * dx - u * dy + v * dx * dz;
    this.dy = c * dy + u * dx + v * dy * dz;
    this.dz = c * dz - v * flat * flat;
    this.hasScattered = true;
  }

  /** Goes from one side of the cuticle to its next meeting with it. */
  cross({ medullaRadius, medullaScattering, medullaAnisotropy }, random) {
    const entry = this.distanceTo(medullaRadius, -1);
    if (entry > 0) {
      this.cortex += this.advance(entry);
      for (;;) {
        const free = -log(random()) / medullaScattering;
        const exit = this.distanceTo(medullaRadius, 1);
        this.medulla += this.advance(min(free, exit));
        if (!(free < exit)) break;
        this.scatter(medullaAnisotropy, random);
      }
    }
    this.cortex += this.advance(this.distanceTo(1, 1));
  }
}

/** Follows a photon until it is outside again. @returns how often it crossed the fibre */
function trace(photon, options, random) {
  const eta = options.indexOfRefraction;
  const facing = -(photon.x * photon.dx + photon.y * photon.dy);
  if (random() < cuticle(facing, options)) return (photon.deflect(1, 2 * facing), 0);
  photon.deflect(1 / eta, facing / eta - sqrt(1 - (1 - facing ** 2) / eta ** 2));
  for (let crossings = 1; ; crossings++) {
    photon.cross(options, random);
    const inside = photon.x * photon.dx + photon.y * photon.dy;
    const outside = sqrt(1 - eta ** 2 * (1 - inside ** 2));
    if (random() >= cuticle(outside, options)) return (photon.deflect(eta, outside - eta * inside), crossings);
    photon.deflect(1, -2 * inside);
  }
}

/**
 * Light that never scatters is then spread and shifted by its lobe's roughness and tilt, which is how the model defines them.
 * @returns the RGB share of the light in each cell: `rows` even in the inclination, by `columns` in the azimuth up to π
 */
export function traceFibre(options, thetaO, { rows, columns, photons }) {
  const random = seeded(7);
  const normal = () => sqrt(-2 * log(random())) * cos(2 * PI * random());
  const absorption = absorptionOf(options);
  const cells = Array.from({ length: rows * columns }, () => [0, 0, 0]);
  for (let index = 0; index < photons; index++) {
    const h = (index + 0.5) / photons;
    const photon = new Photon(-sqrt(1 - h * h), h, cos(thetaO), 0, -sin(thetaO));
    const p = trace(photon, options, random);
    let [z, phi] = [photon.dz, atan2(photon.dy, photon.dx) - PI];
    if (!photon.hasScattered) {
      const theta = asin(z) + options.cuticleTilt * ([2, -1][p] ?? -3);
      const width = widthOf(options) * ([1, 0.5][p] ?? 1.5);
      const [up, side] = [width * normal(), width * normal()];
      z = (sin(theta) + up * cos(theta)) / sqrt(1 + up * up + side * side);
      phi += normal() * scaleOf(options) * PI * sqrt((p + 1) / 3);
    }
    const row = min(floor((asin(z) / PI + 0.5) * rows), rows - 1);
    const column = min(floor((abs(atan2(sin(phi), cos(phi))) / PI) * columns), columns - 1);
    absorption.forEach((sigma, channel) => {
      const depth = sigma * photon.cortex + options.medullaAbsorption * photon.medulla;
      cells[row * columns + column][channel] += exp(-depth) / photons;
    });
  }
  return cells;
}

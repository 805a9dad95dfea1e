// VRMC_node_constraint 1.0.
import { choice } from "../../../src/parameters/parameter.js";
import type { Constraint } from "../description.js";
import { numberOf, type VrmFile } from "./vrmFile.js";

function readConstraint(file: VrmFile, node: number): Constraint | undefined {
  const json: unknown = file.nodes[node].extensions?.VRMC_node_constraint;
  if (!json) return undefined;
  const extension = file.readerOf(json, `the constraint on ${file.nameOf(node)}`);
  const types = extension.child("constraint");
  const type = (["rotation", "roll", "aim"] as const).find((name) => types.has(name));
  if (!type) return extension.fail("constraint", "a rotation, roll or aim");
  const values = types.child(type);
  const words =
    type === "roll"
      ? choice<string>("X", "Y", "Z")
      : choice<string>("PositiveX", "NegativeX", "PositiveY", "NegativeY", "PositiveZ", "NegativeZ");
  const word = type === "rotation" ? "X" : (values.value(`${type}Axis`, words) ?? values.fail(`${type}Axis`, "given"));
  const axis = ["X", "Y", "Z"].map((name) => (word.endsWith(name) ? (word.startsWith("Negative") ? -1 : 1) : 0));
  const name = `source of ${file.nameOf(node)}`;
  const source = file.index(values, name, "nodes", file.nodes.length, values.json.source);
  return source === undefined ? undefined : { node, source, type, axis, weight: numberOf(values, "weight", 1, 0, 1) };
}

/** A file's constraints, each after those that move what it reads. */
export function readConstraints(file: VrmFile): Constraint[] {
  const all = file.nodes.map((_, node) => readConstraint(file, node));
  const sorted = new Set<Constraint>();
  const waiting: number[] = [];
  function add(node: number): void {
    const constraint = all[node];
    if (!constraint || sorted.has(constraint)) return;
    if (waiting.includes(node)) {
      const cycle = [...waiting.slice(waiting.indexOf(node)), node].map((index) => file.nameOf(index));
      file.refuse(`the node constraints form a cycle: ${cycle.join(" depends on ")}.`);
    }
    waiting.push(node);
    // An aim reads two positions. They depend on the rotations above, but not on the source's own.
    const { type, source } = constraint;
    const needs = type === "aim" ? [...file.ancestorsOf(source), ...file.ancestorsOf(node)] : [source];
    needs.forEach(add);
    waiting.pop();
    sorted.add(constraint);
  }
  for (const node of all.keys()) add(node);
  return [...sorted];
}

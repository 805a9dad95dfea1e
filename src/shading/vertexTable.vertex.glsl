// Reads a VertexTable: see src/mesh/vertexTable.ts.

// Where a texel of a vertex lies. `shape` is the table's: its width and height, and the texels of one vertex.
vec2 cmTablePlace(vec3 shape, int vertex, int slot) {
  int texel = vertex * int(shape.z) + slot;
  int row = texel / int(shape.x);
  return (vec2(float(texel - row * int(shape.x)), float(row)) + 0.5) / shape.xy;
}

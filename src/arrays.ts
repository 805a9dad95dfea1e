/** The numbers of all arrays, one after another. */
export function concatenate(arrays: ArrayLike<number>[]): Float32Array {
  const result = new Float32Array(arrays.reduce((sum, array) => sum + array.length, 0));
  arrays.reduce((offset, array) => (result.set(array, offset), offset + array.length), 0);
  return result;
}

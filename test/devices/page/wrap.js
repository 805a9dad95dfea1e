/** Replaces a method of every WebGL2 context by `around(callOriginal, arguments, context)`. */
export function wrap(name, around) {
  const { prototype } = WebGL2RenderingContext;
  const original = prototype[name];
  prototype[name] = function (...input) {
    return around(() => original.apply(this, input), input, this);
  };
}

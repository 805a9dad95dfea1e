const words = (list: string) => new RegExp(`^(${list.trim().split(/\s+/).join("|")})$`);

/** GLSL ES 3.00, section 3.8. */
const glslKeywords = /* @__PURE__ */ words(`
  const uniform layout centroid flat smooth break continue do for while switch case default if else in out inout float
  int uint void bool true false invariant discard return mat[234](x[234])? [iubdhf]?vec[234] lowp mediump highp precision
  [iu]?(sampler|image)([123]D|Cube|Buffer)\\w* struct attribute varying coherent volatile restrict readonly writeonly
  resource atomic_uint noperspective patch sample subroutine common partition active asm class union enum typedef template
  this goto inline noinline public static extern external interface long short double half fixed unsigned superp input
  output filter sizeof cast namespace using`);

/** Those of them that have no use in GLSL ES 3.00. They are accepted as names, and renamed. */
const glslUnused = /* @__PURE__ */ words(`
  resource patch sample common partition active class template this external interface long short half fixed input output
  filter cast`);

/** WGSL's keywords and reserved words (sections 16.1 and 16.2 of its specification). */
const wgslKeywords = /* @__PURE__ */ words(`
  alias const_assert continuing diagnostic enable fn let loop override requires var NULL Self abstract alignas alignof as
  asm_fragment async auto await become binding_array catch co_await co_return co_yield column_major compile
  compile_fragment concept const_cast consteval constexpr constinit crate debugger decltype delete demote demote_to_helper
  dynamic_cast explicit export extends fallthrough final finally friend from fxgroup get groupshared impl implements import
  instanceof macro macro_rules match meta mod module move mut mutable new nil noexcept nointerpolation non_coherent
  noncoherent null nullptr of operator package packoffset pass pixelfragment precise premerge priv protected pub ref
  regardless register reinterpret_cast require self set shared snorm static_assert static_cast std super target
  thread_local throw trait try type typeid typename typeof unless unorm unsafe unsized use virtual wgsl where with yield _`);

/** What translated code refers to although the GLSL does not, and the shapes of Babylon's macros. */
const notToHide = /* @__PURE__ */ words(`
  [fiu]32 (vec[234]|mat[234]x[234])[fiu] array ptr function bitcast select all any floor trunc sign dot cross transpose
  determinant atan2 dpdx inverseSqrt faceForward round (un)?pack2x16\\w+ uniforms scene mesh internals (vertex|fragment)(In|Out)puts
  cm_\\d+ [A-Z][A-Z\\d_]+ v[A-Z]\\w*`);

export const isKeyword = (name: string): boolean => glslKeywords.test(name) && !glslUnused.test(name);

/** A name that both languages allow, and that Babylon's processing of shader text leaves alone. */
export function legalName(name: string): string {
  const spelled = name
    .replace(/varying|dpdy|^attribute|^uniform|^gl_|^webgl_/g, (word) => word[0].toUpperCase() + word.slice(1))
    .replace(/__+/g, "_");
  return spelled === "_"
    ? "unnamed_"
    : glslUnused.test(spelled) || wgslKeywords.test(spelled)
      ? `${spelled}_`
      : spelled;
}

/** The same for a local variable, which must also hide nothing that the translation needs. */
export const localName = (name: string): string => legalName(notToHide.test(name) ? `${name}_` : name);

/** Levenshtein's distance, ignoring case. */
function distance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (const letter of a.toLowerCase()) {
    const next = [row[0] + 1];
    [...b.toLowerCase()].forEach((other, at) =>
      next.push(Math.min(next[at] + 1, row[at + 1] + 1, row[at] + (letter === other ? 0 : 1))),
    );
    row = next;
  }
  return row[b.length];
}

/** The known name that `name` is most likely a misspelling of: two slips away at most, and one for a short name. */
export function nearestName(name: string, known: Iterable<string>): string | undefined {
  let limit = name.length > 5 ? 2 : name.length > 2 ? 1 : 0;
  let nearest: string | undefined;
  for (const candidate of known) {
    const slips = Math.abs(candidate.length - name.length) > limit ? Infinity : distance(name, candidate);
    if (slips <= limit) [nearest, limit] = [candidate, slips - 1];
  }
  return nearest;
}

/** A sentence that offers the nearest name, or nothing. */
export function suggestName(name: string, known: Iterable<string>): string {
  const nearest = nearestName(name, known);
  return nearest ? ` Did you mean "${nearest}"?` : "";
}

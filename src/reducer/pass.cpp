#include "reducer/pass.h"

namespace cldelta::reducer {

// clang-format off
#define CLDELTA_PASSES(ROW) \
  ROW(remove_unused,      tree, coarse, syntax,  "unused declarations, and code without effect") \
  ROW(drop_unrun,         tree, coarse, opacity, "code that never ran") \
  ROW(slice,              tree, coarse, opacity, "what does not feed the first wrong value") \
  ROW(fold_observed,      tree, coarse, opacity, "an expression becomes the one value it had") \
  ROW(delete_statements,  tree, coarse, meaning, "any statement") \
  ROW(drop_initializers,  tree, coarse, meaning, "initializers, and their ends") \
  ROW(store_earlier,      tree, middle, opacity, "an earlier value becomes the result") \
  ROW(isolate_expression, tree, fine,   meaning, "one expression becomes the whole kernel") \
  ROW(make_input,         tree, middle, syntax,  "a computed value becomes an argument") \
  ROW(make_constant,      tree, middle, meaning, "an expression becomes 0, 1 or its first value") \
  ROW(hoist_statements,   tree, middle, meaning, "a body takes the place of its statement") \
  ROW(hoist_expressions,  tree, middle, meaning, "an operand takes the place of its operation") \
  ROW(inline_functions,   tree, middle, syntax,  "functions and statement expressions") \
  ROW(inline_variables,   tree, middle, syntax,  "variables that never change") \
  ROW(inline_typedefs,    tree, middle, syntax,  "typedefs and enumerators") \
  ROW(forward_stores,     tree, fine,   syntax,  "an assignment joins its declaration or its use") \
  ROW(merge_variables,    tree, fine,   meaning, "one variable or buffer serves for two") \
  ROW(drop_parameters,    tree, middle, opacity, "parameters and results of functions") \
  ROW(split_aggregates,   tree, middle, syntax,  "structs and arrays become plain variables") \
  ROW(drop_qualifiers,    tree, middle, syntax,  "qualifiers, attributes and pragmas") \
  ROW(cut_loops,          tree, middle, meaning, "loops are shortened, fused or unrolled") \
  ROW(narrow_arrays,      tree, middle, meaning, "dimensions and lengths of arrays") \
  ROW(narrow_vectors,     tree, middle, meaning, "lanes of vectors") \
  ROW(narrow_types,       tree, fine,   meaning, "types become int, uint or float") \
  ROW(shorten_idioms,     tree, fine,   syntax,  "a[0] becomes *a, x = x + y becomes x += y") \
  ROW(simplify_literals,  tree, fine,   meaning, "literals become small and round") \
  ROW(shorten_printf,     tree, fine,   meaning, "text and conversions of printf, with arguments") \
  ROW(widen_half,         tree, middle, meaning, "half becomes float throughout") \
  ROW(drop_collectives,   tree, middle, meaning, "a group's function becomes its operand or value") \
  ROW(simplify_atomics,   tree, middle, meaning, "memory orders, scopes and atomic objects") \
  ROW(drop_images,        tree, middle, meaning, "an image becomes values, or a buffer") \
  ROW(simplify_samplers,  both, middle, meaning, "modes of samplers, and samplers") \
  ROW(simplify_formats,   both, fine,   meaning, "channel orders and types of images") \
  ROW(shrink_images,      both, coarse, meaning, "sides and layers of images") \
  ROW(shrink_launch,      both, coarse, meaning, "dimensions, work-items, odd groups, offset, queue") \
  ROW(shrink_group,       tree, coarse, meaning, "the local size, with what is sized by it") \
  ROW(drop_options,       both, coarse, meaning, "build options") \
  ROW(shrink_buffers,     both, coarse, syntax,  "lengths of buffers") \
  ROW(rebase_buffers,     tree, fine,   meaning, "the element in use moves to the front") \
  ROW(simplify_data,      both, fine,   meaning, "contents of buffers, and scalar arguments") \
  ROW(cut_lines,          text, coarse, meaning, "lines and comments") \
  ROW(cut_statements,     text, coarse, meaning, "text up to a semicolon, a comma or a brace") \
  ROW(cut_brackets,       text, middle, meaning, "brackets, their contents, or both") \
  ROW(cut_tokens,         text, fine,   meaning, "short runs of tokens")
// clang-format on

#define CLDELTA_DECLARE_PASS(name, ...) Moves name(const Subject&);
CLDELTA_PASSES(CLDELTA_DECLARE_PASS)

std::span<const Pass> all_passes() {
#define CLDELTA_LIST_PASS(name, medium, tier, loss, summary) \
  Pass{#name, name, Medium::medium, Tier::tier, Loss::loss, summary},
  static constexpr Pass passes[] = {CLDELTA_PASSES(CLDELTA_LIST_PASS)};
  return passes;
}

}  // namespace cldelta::reducer

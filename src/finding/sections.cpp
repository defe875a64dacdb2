#include "finding/sections.h"

#include <fmt/core.h>

#include "lang/builtin_calls.h"

namespace cldelta::finding {
namespace {

std::string of_opencl_c(std::string_view title) { return fmt::format("OpenCL C, \"{}\"", title); }

std::string_view title_on(const lang::Builtin& builtin) {
  using enum lang::Family;
  switch (builtin.family) {
    case work_item: return "Work-Item Functions";
    case integer: return "Integer Functions";
    case math: return "Math Functions";
    case common: return "Common Functions";
    case geometric: return "Geometric Functions";
    case relational: return "Relational Functions";
    case convert: return "Explicit Conversions";
    case reinterpret: return "Reinterpreting Data as Another Type";
    case vector_memory: return "Vector Data Load and Store Functions";
    case shuffle: return "Miscellaneous Vector Functions";
    case atomic:
    case atomic_object: return "Atomic Functions";
    case synchronization: return "Synchronization Functions";
    case async_copy:
      return "Async Copies From Global to Local Memory, Local to Global Memory, and Prefetch";
    case print: return "printf";
    case address_space: return "Address Space Qualifier Functions";
    case image: return "Image Read and Write Functions";
    case collective: break;
  }
  return builtin.uses_sub_groups ? "Sub-Group Functions" : "Work-group Collective Functions";
}

std::string_view title_on(lang::BinaryOp op) {
  using enum lang::BinaryOp;
  if (lang::is_shift(op)) return "Shift Operators";
  if (op == equal || op == not_equal) return "Equality Operators";
  if (lang::is_comparison(op)) return "Relational Operators";
  if (op == bit_and || op == bit_or || op == bit_xor) return "Bitwise Operators";
  if (op == logical_and || op == logical_or) return "Logical Operators";
  return op == comma ? "Comma Operator" : "Arithmetic Operators";
}

std::string_view title_on(lang::UnaryOp op) {
  if (op == lang::UnaryOp::bit_not) return "Bitwise Operators";
  if (op == lang::UnaryOp::logical_not) return "Unary Logical Operator";
  if (op == lang::UnaryOp::address_of) return "Address Operator";
  return lang::is_increment(op) ? "Pre- and Post-Operators" : "Unary Operators";
}

}  // namespace

std::string section_on(const lang::Builtin& builtin, bool is_exact) {
  const std::string own = of_opencl_c(title_on(builtin));
  if (builtin.accuracy.kind != lang::Accuracy::Kind::ulp) return own;
  const bool is_edge_case = is_exact && builtin.accuracy.float_ulp > 0;
  return own + (is_edge_case ? " and \"Edge Case Behavior\"" : " and \"Relative Error as ULPs\"");
}

std::string section_on(const lang::Node& node) {
  using lang::Kind;
  if (const lang::Builtin* builtin = lang::builtin_of(node)) return of_opencl_c(title_on(*builtin));
  switch (node.kind()) {
    case Kind::binary: return of_opencl_c(title_on(node.as<lang::Binary>().op));
    case Kind::unary: return of_opencl_c(title_on(node.as<lang::Unary>().op));
    case Kind::assign: return of_opencl_c("Assignment Operator");
    case Kind::conditional: return of_opencl_c("Ternary Selection Operator");
    case Kind::cast:
      return of_opencl_c(node.type.is_pointer() ? "Pointer Casting" : "Explicit Casts");
    case Kind::swizzle: return of_opencl_c("Vector Components");
    case Kind::vector_literal: return of_opencl_c("Vector Literals");
    case Kind::type_query: return of_opencl_c("Sizeof Operator");
    case Kind::string_literal: return "C99 6.4.5, \"String literals\"";
    case Kind::call:
    case Kind::parameter: return "C99 6.5.2.2, \"Function calls\"";
    case Kind::compound_literal: return "C99 6.5.2.5, \"Compound literals\"";
    case Kind::variable: return node.children.empty() ? "" : "C99 6.7.8, \"Initialization\"";
    case Kind::if_:
    case Kind::switch_: return "C99 6.8.4, \"Selection statements\"";
    case Kind::for_:
    case Kind::while_:
    case Kind::do_while: return "C99 6.8.5, \"Iteration statements\"";
    case Kind::goto_:
    case Kind::break_:
    case Kind::continue_:
    case Kind::return_: return "C99 6.8.6, \"Jump statements\"";
    default: return "";
  }
}

}  // namespace cldelta::finding

#include "finding/fingerprint.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <set>

#include "lang/builtins.h"
#include "lang/queries.h"

namespace cldelta::finding {
namespace {

struct Traits {
  std::set<std::string> leading;
  std::set<std::string> minor;
};

std::string general_name(const lang::Builtin& builtin) {
  if (builtin.family == lang::Family::convert) return builtin.saturates ? "convert_sat" : "convert";
  if (builtin.family == lang::Family::vector_memory)
    return std::string(lang::name_of(builtin.operation));
  return builtin.name;
}

void add_builtin(const std::string& name, Traits& traits) {
  const lang::Builtin* builtin = lang::find_builtin(name);
  if (!builtin)
    traits.leading.insert(name);
  else if (builtin->family == lang::Family::reinterpret)
    traits.minor.insert("as_type");
  // These serve many a kernel as casts and conditions do.
  else if (const std::string general = general_name(*builtin);
           builtin->family == lang::Family::work_item || general == "convert" || general == "any" ||
           general == "all")
    traits.minor.insert(general);
  else
    traits.leading.insert(general);
}

void add_traits(const lang::Node& node, Traits& traits) {
  using lang::Kind;
  if (node.type.is_vector()) traits.minor.insert("vector");
  if (node.type.is_floating()) traits.minor.insert("floating point");
  if (node.type.is_volatile) traits.minor.insert("volatile");
  if (node.is<lang::Parameter>() && node.type.is_record()) traits.minor.insert("by value");
  for (const lang::Attribute& attribute : lang::attributes_of(node))
    traits.minor.insert(attribute.name);
  if (lang::is_expression(node) && lang::is_constant(node)) return;
  switch (node.kind()) {
    case Kind::builtin_call: add_builtin(node.as<lang::BuiltinCall>().name, traits); break;
    case Kind::for_:
    case Kind::while_:
    case Kind::do_while: traits.leading.insert("loop"); break;
    case Kind::switch_: traits.leading.insert("switch"); break;
    case Kind::goto_: traits.leading.insert("goto"); break;
    case Kind::continue_: traits.leading.insert("continue"); break;
    case Kind::record:
      traits.leading.insert(node.as<lang::Record>().is_union ? "union" : "struct");
      break;
    case Kind::if_: traits.minor.insert("if"); break;
    case Kind::call: traits.minor.insert("call"); break;
    case Kind::conditional: traits.minor.insert("?:"); break;
    case Kind::swizzle: traits.minor.insert("swizzle"); break;
    case Kind::string_literal: traits.minor.insert("string"); break;
    case Kind::binary: traits.minor.emplace(spelling(node.as<lang::Binary>().op)); break;
    case Kind::unary:
      // `*out` and `out[0]` are the same thing.
      if (const auto op = node.as<lang::Unary>().op; op != lang::UnaryOp::dereference)
        traits.minor.emplace(spelling(op));
      break;
    case Kind::assign:
      if (const auto op = node.as<lang::Assign>().op) traits.minor.emplace(spelling(*op));
      break;
    case Kind::variable:
      if (const auto space = lang::innermost_element(node.type).space;
          space != lang::AddressSpace::private_)
        traits.minor.emplace(name_of(space));
      if (node.type.is_array()) traits.minor.insert("array");
      break;
    default: break;
  }
  for (const lang::NodePtr& child : node.children) add_traits(*child, traits);
}

}  // namespace

std::vector<std::string> traits_of(const lang::Program& program) {
  Traits traits;
  for (const lang::NodePtr& declaration : program.declarations) add_traits(*declaration, traits);
  // Many bugs need these, so alone they say too little.
  const auto is_common = [](const std::string& trait) {
    return trait == "loop" || trait == "struct" || trait == "barrier" || trait == "convert_sat";
  };
  if (std::all_of(traits.leading.begin(), traits.leading.end(), is_common))
    traits.leading.merge(traits.minor);
  return {traits.leading.begin(), traits.leading.end()};
}

bool is_telling(oracle::Verdict verdict, const oracle::Signature& signature) {
  return verdict == oracle::Verdict::compiler_crash || verdict == oracle::Verdict::build_failure ||
         signature.names_a_check();
}

std::string fingerprint_of(const Finding& finding) {
  const std::string identity = fmt::format(
      "{}\n{}\n{}\n{}", finding.device.family, name_of(finding.verdict), finding.signature.text(),
      is_telling(finding.verdict, finding.signature) ? "" : boost::join(finding.traits, " "));
  // FNV-1a, since fingerprints are stored and std::hash differs between libraries.
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char c : identity) hash = (hash ^ c) * 0x100000001b3;
  return fmt::format("{:012x}", (hash ^ hash >> 48) & 0xffff'ffff'ffff);
}

}  // namespace cldelta::finding

#include "lang/builtins.h"

#include <set>
#include <unordered_map>

#include "lang/builtins/families.h"
#include "lang/builtins/overloads.h"

namespace cldelta::lang {
namespace {

unsigned padded_size(const Type& numeric) {
  return byte_size(numeric.scalar) * (numeric.lanes == 3 ? 4 : numeric.lanes);
}

}  // namespace

std::string_view name_of(Operation operation) {
#define CLDELTA_NAME(name) #name,
  static constexpr std::string_view names[] = {CLDELTA_BUILTIN_OPERATIONS(CLDELTA_NAME)};
#undef CLDELTA_NAME
  return names[static_cast<std::size_t>(operation)];
}

Builtin& BuiltinTable::add(Operation operation, std::vector<std::string> overloads) {
  Builtin& row = rows_.emplace_back();
  row.stem = row.name = name_of(operation);
  row.operation = operation;
  row.family = family_;
  row.is_pure = is_pure_;
  row.overloads = std::move(overloads);
  return row;
}

std::string width_suffix(unsigned lanes) { return lanes == 1 ? "" : std::to_string(lanes); }

std::span<const Builtin> all_builtins() {
  static const std::vector<Builtin> rows = [] {
    BuiltinTable table;
    for (const auto add : {add_execution_builtins, add_integer_builtins, add_math_builtins,
                           add_common_builtins, add_geometric_builtins, add_relational_builtins,
                           add_conversion_builtins, add_memory_builtins, add_atomic_builtins,
                           add_atomic_object_builtins, add_image_builtins, add_collective_builtins})
      add(table);
    return table.take();
  }();
  return rows;
}

const Builtin* find_builtin(std::string_view name) {
  static const auto by_name = [] {
    std::unordered_map<std::string_view, const Builtin*> map;
    for (const Builtin& builtin : all_builtins()) map.emplace(builtin.name, &builtin);
    return map;
  }();
  const auto found = by_name.find(name);
  return found == by_name.end() ? nullptr : found->second;
}

std::vector<Signature> signatures_of(const Builtin& builtin, const Target& target) {
  std::vector<Signature> signatures;
  if (target.language_version < builtin.since_version) return signatures;
  for (const std::string_view line : builtin.overloads)
    expand_overloads(line, builtin, target, signatures);
  if (builtin.family == Family::reinterpret)
    std::erase_if(signatures, [](const Signature& signature) {
      return padded_size(signature.result) != padded_size(signature.parameters[0]);
    });
  return signatures;
}

std::string_view extension_of(const Builtin& builtin) {
  const std::vector<std::string_view> names = builtin.overloads.empty()
                                                  ? std::vector<std::string_view>()
                                                  : extensions_named_in(builtin.overloads.front());
  return names.empty() ? std::string_view() : names.front();
}

std::vector<std::string> extensions_with_builtins() {
  std::set<std::string> names;
  for (const Builtin& builtin : all_builtins())
    for (const std::string_view line : builtin.overloads)
      for (const std::string_view name : extensions_named_in(line)) names.emplace(name);
  return {names.begin(), names.end()};
}

}  // namespace cldelta::lang

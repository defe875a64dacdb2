#include "lang/builtins/families.h"
#include "lang/builtins/integer.h"

namespace cldelta::lang {

void add_geometric_builtins(BuiltinTable& table) {
  table.begin(Family::geometric);
  const auto add = [&](Operation operation, std::string_view overloads) -> Builtin& {
    Builtin& row = table.add(operation, {overloads});
    row.accuracy.kind = Accuracy::Kind::composite;
    const bool is_unary = operation == Operation::length || operation == Operation::normalize;
    row.domains.assign(is_unary ? 1 : 2, {-1e18, 1e18});
    return row;
  };
  const auto add_fast = [&](Operation operation, std::string_view overloads) {
    Builtin& row = add(operation, overloads);
    row.stem = row.name = "fast_" + row.name;
    row.precision = Precision::fast;
  };
  add(Operation::cross, "real 3,4 : T T T");
  Builtin& dot = add(Operation::dot, "real 1,2,3,4 : E T T");
  for (std::string& line : integer_dot_overloads(false)) dot.overloads.push_back(std::move(line));
  add(Operation::distance, "real 1,2,3,4 : E T T");
  add(Operation::length, "real 1,2,3,4 : E T");
  add(Operation::normalize, "real 1,2,3,4 : T T");
  add_fast(Operation::distance, "float 1,2,3,4 : E T T");
  add_fast(Operation::length, "float 1,2,3,4 : E T");
  add_fast(Operation::normalize, "float 1,2,3,4 : T T");
}

}  // namespace cldelta::lang

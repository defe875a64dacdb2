#include "lang/builtins/families.h"

namespace cldelta::lang {

void add_geometric_builtins(BuiltinTable& table) {
  table.begin(Family::geometric);
  const auto add = [&](std::string_view name, std::string_view overloads) {
    Builtin& row = table.add(name, {overloads});
    row.accuracy.kind = Accuracy::Kind::composite;
    row.domains.assign(name == "dot" || name == "cross" || name.ends_with("distance") ? 2 : 1,
                       {-1e18, 1e18});
  };
  add("cross", "real 3,4 : T T T");
  add("dot", "real 1,2,3,4 : E T T");
  add("distance", "real 1,2,3,4 : E T T");
  add("length", "real 1,2,3,4 : E T");
  add("normalize", "real 1,2,3,4 : T T");
  add("fast_distance", "float 1,2,3,4 : E T T");
  add("fast_length", "float 1,2,3,4 : E T");
  add("fast_normalize", "float 1,2,3,4 : T T");
}

}  // namespace cldelta::lang

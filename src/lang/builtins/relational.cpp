#include "lang/builtins/families.h"

namespace cldelta::lang {

void add_relational_builtins(BuiltinTable& table) {
  table.begin(Family::relational);
  for (const char* name : {"isequal", "isnotequal", "isgreater", "isgreaterequal", "isless",
                           "islessequal", "islessgreater", "isordered", "isunordered"})
    table.add(name, {"real any : truth T T"});
  for (const char* name : {"isfinite", "isinf", "isnan", "isnormal", "signbit"})
    table.add(name, {"real any : truth T"});
  for (const char* name : {"any", "all"}) table.add(name, {"signed any : int T"});
  table.add("bitselect", {"number any : T T T T"});
  table.add("select", {"number any : T T T I", "number any : T T T U"});

  table.begin(Family::shuffle);
  table.add("shuffle", {"number 2,4,8,16 : N T UN"}).since_version = 110;
  table.add("shuffle2", {"number 2,4,8,16 : N T T UN"}).since_version = 110;
}

}  // namespace cldelta::lang

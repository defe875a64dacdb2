#include "lang/builtins/families.h"

namespace cldelta::lang {

void add_common_builtins(BuiltinTable& table) {
  table.begin(Family::common);
  // The integer overloads of these three share their names, and so their rows.
  for (const char* name : {"min", "max"})
    table.add(name, {"number any : T T T", "number vector : T T E"}).precondition =
        Precondition::finite;
  table.add("clamp", {"number any : T T T T", "number vector : T T E E"}).precondition =
      Precondition::ordered_bounds;

  const Accuracy two_ulp{Accuracy::Kind::ulp, 2, 2, 2};
  table.add("radians", {"real any : T T"}).accuracy = two_ulp;
  Builtin& degrees = table.add("degrees", {"real any : T T"});
  degrees.accuracy = two_ulp;
  degrees.domains = {{-5e36, 5e36}};

  table.add("sign", {"real any : T T"});
  table.add("step", {"real any : T T T", "real vector : T E T"});

  Builtin& mix = table.add("mix", {"real any : T T T T", "real vector : T T T E"});
  mix.accuracy.kind = Accuracy::Kind::composite;
  mix.precondition = Precondition::in_domain;
  mix.domains = {{}, {}, {0, 1}};

  Builtin& smoothstep = table.add("smoothstep", {"real any : T T T T", "real vector : T E E T"});
  smoothstep.accuracy.kind = Accuracy::Kind::composite;
  smoothstep.precondition = Precondition::ordered_edges;
}

}  // namespace cldelta::lang

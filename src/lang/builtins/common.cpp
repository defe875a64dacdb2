#include "lang/builtins/families.h"

namespace cldelta::lang {

void add_common_builtins(BuiltinTable& table) {
  table.begin(Family::common);
  // The integer overloads of these three share their names, and so their rows.
  for (const Operation operation : {Operation::min, Operation::max})
    table.add(operation, {"number any : T T T", "number vector : T T E"}).precondition =
        Precondition::finite;
  table.add(Operation::clamp, {"number any : T T T T", "number vector : T T E E"}).precondition =
      Precondition::ordered_bounds;

  const Accuracy two_ulp{Accuracy::Kind::ulp, 2, 2, 2, 2, 2};
  table.add(Operation::radians, {"real any : T T"}).accuracy = two_ulp;
  Builtin& degrees = table.add(Operation::degrees, {"real any : T T"});
  degrees.accuracy = two_ulp;
  degrees.domains = {{-5e36, 5e36}};

  table.add(Operation::sign, {"real any : T T"});
  table.add(Operation::step, {"real any : T T T", "real vector : T E T"});

  Builtin& mix = table.add(Operation::mix, {"real any : T T T T", "real vector : T T T E"});
  mix.accuracy.kind = Accuracy::Kind::composite;
  mix.precondition = Precondition::in_domain;
  mix.domains = {{}, {}, {0, 1}};

  Builtin& smoothstep =
      table.add(Operation::smoothstep, {"real any : T T T T", "real vector : T E E T"});
  smoothstep.accuracy.kind = Accuracy::Kind::composite;
  smoothstep.precondition = Precondition::ordered_edges;
}

}  // namespace cldelta::lang

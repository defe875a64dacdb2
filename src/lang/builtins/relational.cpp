#include "lang/builtins/families.h"

namespace cldelta::lang {

void add_relational_builtins(BuiltinTable& table) {
  table.begin(Family::relational);
  for (const Operation operation :
       {Operation::isequal, Operation::isnotequal, Operation::isgreater, Operation::isgreaterequal,
        Operation::isless, Operation::islessequal, Operation::islessgreater, Operation::isordered,
        Operation::isunordered})
    table.add(operation, {"real any : truth T T"});
  for (const Operation operation : {Operation::isfinite, Operation::isinf, Operation::isnan,
                                    Operation::isnormal, Operation::signbit})
    table.add(operation, {"real any : truth T"});
  for (const Operation operation : {Operation::any, Operation::all})
    table.add(operation, {"signed any : int T"});
  table.add(Operation::bitselect, {"number any : T T T T"});
  table.add(Operation::select, {"number any : T T T I", "number any : T T T U"});

  table.begin(Family::shuffle);
  table.add(Operation::shuffle, {"number 2,4,8,16 : N T UN"}).since_version = 110;
  table.add(Operation::shuffle2, {"number 2,4,8,16 : N T T UN"}).since_version = 110;
}

}  // namespace cldelta::lang

#include "lang/builtins/families.h"

namespace cldelta::lang {

void add_integer_builtins(BuiltinTable& table) {
  table.begin(Family::integer);
  table.add(Operation::abs, {"integer any : U T"});
  table.add(Operation::abs_diff, {"integer any : U T T"});
  for (const Operation operation : {Operation::add_sat, Operation::sub_sat, Operation::hadd,
                                    Operation::rhadd, Operation::mul_hi, Operation::rotate})
    table.add(operation, {"integer any : T T T"});
  for (const Operation operation : {Operation::mad_hi, Operation::mad_sat})
    table.add(operation, {"integer any : T T T T"});
  table.add(Operation::clz, {"integer any : T T"});
  table.add(Operation::ctz, {"integer any : T T"}).since_version = 200;
  table.add(Operation::popcount, {"integer any : T T"}).since_version = 120;
  table.add(Operation::upsample, {"char,uchar,short,ushort,int,uint any : wide T U"});
  table.add(Operation::mul24, {"int,uint any : T T T"}).precondition = Precondition::fits_24_bits;
  table.add(Operation::mad24, {"int,uint any : T T T T"}).precondition = Precondition::fits_24_bits;
}

}  // namespace cldelta::lang

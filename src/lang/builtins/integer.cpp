#include "lang/builtins/families.h"

namespace cldelta::lang {

void add_integer_builtins(BuiltinTable& table) {
  table.begin(Family::integer);
  table.add("abs", {"integer any : U T"});
  table.add("abs_diff", {"integer any : U T T"});
  for (const char* name : {"add_sat", "sub_sat", "hadd", "rhadd", "mul_hi", "rotate"})
    table.add(name, {"integer any : T T T"});
  for (const char* name : {"mad_hi", "mad_sat"}) table.add(name, {"integer any : T T T T"});
  table.add("clz", {"integer any : T T"});
  table.add("ctz", {"integer any : T T"}).since_version = 200;
  table.add("popcount", {"integer any : T T"}).since_version = 120;
  table.add("upsample", {"char,uchar,short,ushort,int,uint any : wide T U"});
  table.add("mul24", {"int,uint any : T T T"}).precondition = Precondition::fits_24_bits;
  table.add("mad24", {"int,uint any : T T T T"}).precondition = Precondition::fits_24_bits;
}

}  // namespace cldelta::lang

#include "lang/builtins/integer.h"

#include "lang/builtins/families.h"

namespace cldelta::lang {

namespace {

void add_extended_bit_operations(BuiltinTable& table) {
  const std::string each = "integer any +cl_khr_extended_bit_ops : ";
  table.add(Operation::bitfield_insert, std::vector{each + "T T T uint uint"});
  table.add(Operation::bitfield_extract_signed, std::vector{each + "I T uint uint"});
  table.add(Operation::bitfield_extract_unsigned, std::vector{each + "U T uint uint"});
  table.add(Operation::bit_reverse, std::vector{each + "T T"});
}

void add_packed_dot_products(BuiltinTable& table) {
  const std::string condition =
      " 1 +cl_khr_integer_dot_product|__opencl_c_integer_dot_product_input_4x8bit_packed : ";
  for (const std::string signs : {"uu", "ss", "us", "su"}) {
    const std::string result = signs == "uu" ? "uint" : "int";
    const std::string line = result + condition + "T uint uint";
    const std::string suffix = std::string("_").append(signs).append("_").append(result);
    table.add(Operation::dot_4x8packed, std::vector{line}).name += suffix;
    table.add(Operation::dot_acc_sat_4x8packed, std::vector{line + " T"}).name += suffix;
  }
}

}  // namespace

std::vector<std::string> integer_dot_overloads(bool accumulates) {
  std::vector<std::string> lines;
  for (const std::string_view operands :
       {"uchar4 uchar4", "char4 char4", "uchar4 char4", "char4 uchar4"})
    lines.push_back(std::string(lines.empty() ? "uint" : "int")
                        .append(" 1 +__opencl_c_integer_dot_product_input_4x8bit : T ")
                        .append(operands)
                        .append(accumulates ? " T" : ""));
  return lines;
}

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
  add_extended_bit_operations(table);
  table.add(Operation::dot_acc_sat, integer_dot_overloads(true));
  add_packed_dot_products(table);
}

}  // namespace cldelta::lang

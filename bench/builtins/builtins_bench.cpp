// Holds the reference to real drivers on each overload for half, each integer dot product and each
// extended bit operation that a device has. Prints every overload that a device gets wrong, with
// its operands, and then a summary.
//
//   builtins_bench DEVICE [NAME...]   with names, only those builtins

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <map>
#include <random>
#include <set>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "case/data.h"
#include "case/load.h"
#include "device/pool.h"
#include "device/select.h"
#include "lang/builtins.h"
#include "oracle/oracle.h"
#include "reference/judge.h"

namespace cldelta {
namespace {

using lang::Scalar;

constexpr unsigned work_items = 64;
constexpr unsigned row_size = 16 * work_items;  // The values of one operand, for the widest vector.
constexpr unsigned operand_rows = 4;
constexpr std::size_t calls_in_a_kernel = 48;  // With their second results, under 128 arguments.

/// One overload of a builtin, or of an operator.
struct Call {
  std::string name;
  lang::Signature signature;
  bool is_operator = false;
};

std::string spelled(const lang::Type& type) {
  if (type.is_pointer())
    return fmt::format("{} {}*", name_of(type.element->space), spelled(*type.element));
  return fmt::format("{}{}", name_of(type.scalar),
                     type.lanes == 1 ? "" : std::to_string(type.lanes));
}

std::string spelled(const Call& call) {
  std::vector<std::string> types;
  for (const lang::Type& type : call.signature.parameters) types.push_back(spelled(type));
  return fmt::format("{}({})", call.name, fmt::join(types, ", "));
}

bool involves_half(const lang::Signature& signature) {
  return signature.result.scalar == Scalar::f16 || signature.parameters[0].scalar == Scalar::f16;
}

bool is_under_test(const lang::Builtin& builtin, const lang::Signature& signature) {
  using enum lang::Operation;
  const bool computes =
      (builtin.family >= lang::Family::integer && builtin.family <= lang::Family::reinterpret) ||
      builtin.family == lang::Family::shuffle;
  return computes &&
         (involves_half(signature) ||
          (builtin.operation >= bitfield_insert && builtin.operation <= dot_acc_sat_4x8packed) ||
          (builtin.operation == dot && signature.result.is_integral()));
}

std::vector<Call> calls_of(const lang::Target& target) {
  std::vector<Call> calls;
  for (const std::string name : {"+", "-", "*", "/", "<", "<=", "==", "!="})
    for (const unsigned lanes : {1, 2, 3, 4, 8, 16}) {
      const lang::Type type = numeric_type(Scalar::f16, lanes);
      const bool compares = name.find_first_of("<=") != std::string::npos;
      const lang::Type truth = numeric_type(lanes == 1 ? Scalar::i32 : Scalar::i16, lanes);
      if (target.has("cl_khr_fp16"))
        calls.push_back({name, {compares ? truth : type, {type, type}}, true});
    }
  for (const lang::Builtin& builtin : lang::all_builtins())
    for (const lang::Signature& signature : signatures_of(builtin, target))
      if (is_under_test(builtin, signature)) calls.push_back({builtin.name, signature});
  return calls;
}

std::vector<std::uint64_t> edge_values(Scalar type) {
  std::vector<std::uint64_t> edges;
  if (is_integer(type)) {
    const std::uint64_t top = std::uint64_t{1} << (bit_width(type) - 1);
    for (const std::uint64_t value : std::initializer_list<std::uint64_t>{
             0, 1, 2, 3, 7, 15, 16, 24, 127, 2049, 2051, 65504, 65519, 65520, top - 1, top})
      for (const std::uint64_t bits : {value, -value}) edges.push_back(canonical(type, bits));
    return edges;
  }
  // The last six are ties between halves, or just past one.
  for (const double value : {0.0,
                             0x1p-24,
                             0x1.ff8p-15,
                             0x1p-14,
                             0.5,
                             0x1.ffcp-1,
                             1.0,
                             1.5,
                             2.0,
                             2.5,
                             M_PI,
                             11.09,
                             127.5,
                             255.0,
                             1023.5,
                             32768.0,
                             65504.0,
                             HUGE_VAL,
                             0x1p-25,
                             0x1.002p0,
                             0x1.006p0,
                             0x1.002002p0,
                             0x1.0020000000001p0,
                             65520.0})
    for (const double each : {value, -value}) edges.push_back(cases::float_bits(type, each));
  edges.push_back(cases::float_bits(type, NAN));
  return edges;
}

/// The first operand starts with every edge value. The rest is a third each of edge values, random
/// bits, and small numbers.
std::vector<std::uint64_t> operands_of(Scalar type) {
  std::mt19937_64 random(static_cast<unsigned>(type));
  const std::vector<std::uint64_t> edges = edge_values(type);
  std::vector<std::uint64_t> values = edges;
  while (values.size() < operand_rows * row_size) {
    const std::uint64_t kind = random() % 3;
    const std::uint64_t bits = random();
    const double small = std::ldexp(static_cast<double>(bits % 0x100000) - 0x60000,
                                    -16 - static_cast<int>(bits >> 62));
    values.push_back(kind == 0        ? edges[bits % edges.size()]
                     : kind == 1      ? canonical(type, bits)
                     : is_float(type) ? cases::float_bits(type, small)
                                      : canonical(type, bits % 41 - 20));
    // Signalling NaNs are optional.
    if (cases::is_nan(type, values.back())) values.back() = edges.back();
  }
  return values;
}

std::string operand_text(const lang::Type& type, std::size_t position) {
  const std::string row = fmt::format("(in_{} + {})", name_of(type.scalar), position * row_size);
  return type.lanes == 1 ? row + "[i]" : fmt::format("vload{}(i, {})", type.lanes, row);
}

/// Declares the call's buffers in `parameters`, and returns the statements that fill them.
std::string statements_of(const Call& call, std::size_t number,
                          std::vector<std::pair<std::string, std::string>>& parameters) {
  const lang::Signature& signature = call.signature;
  parameters.emplace_back(spelled(signature.result), fmt::format("out{}", number));
  std::vector<std::string> operands;
  std::string before;
  std::string after;
  for (const lang::Type& type : signature.parameters) {
    if (!type.is_pointer()) {
      operands.push_back(operand_text(type, operands.size()));
      continue;
    }
    const std::string stored = spelled(*type.element);
    const std::string buffer =
        parameters.emplace_back(stored, fmt::format("stored{}", number)).second;
    const bool is_local = type.element->space == lang::AddressSpace::local;
    if (type.element->space == lang::AddressSpace::global) {
      operands.push_back(buffer + " + i");
      continue;
    }
    const std::string place = fmt::format("kept{}[{}]", number, is_local ? "i" : "0");
    before = fmt::format("  {} {} kept{}[{}];\n", name_of(type.element->space), stored, number,
                         is_local ? work_items : 1);
    after = fmt::format("  {}[i] = {};\n", buffer, place);
    operands.push_back("&" + place);
  }
  if (call.name.starts_with("bitfield")) {
    // A field that lies within its integer.
    const unsigned ends = bit_width(signature.result.scalar) + 1;
    std::string& offset = operands[operands.size() - 2];
    offset = fmt::format("{} % {}", offset, ends);
    operands.back() = fmt::format("{} % ({} - {})", operands.back(), ends, offset);
  }
  return fmt::format("{}  out{}[i] = {};\n{}", before, number,
                     call.is_operator ? fmt::format("{} {} {}", operands[0], call.name, operands[1])
                                      : fmt::format("{}({})", call.name, fmt::join(operands, ", ")),
                     after);
}

cases::Case case_of(std::span<const Call> calls, const lang::Target& target) {
  std::vector<std::pair<std::string, std::string>> outputs;
  std::set<Scalar> inputs;
  std::string body;
  for (std::size_t i = 0; i < calls.size(); ++i) {
    body += statements_of(calls[i], i, outputs);
    for (const lang::Type& type : calls[i].signature.parameters)
      if (!type.is_pointer()) inputs.insert(type.scalar);
  }
  std::string arguments;
  std::vector<std::string> parameters;
  for (const auto& [type, name] : outputs) {
    arguments += fmt::format("{} = {{ count = {} }}\n", name, work_items);
    parameters.push_back(fmt::format("global {} *{}", type, name));
  }
  for (const Scalar type : inputs) {
    const launch::Bytes bytes = cases::to_bytes({byte_size(type), {{0, type}}}, operands_of(type));
    arguments +=
        fmt::format("in_{} = {{ bytes = \"{:02x}\" }}\n", name_of(type), fmt::join(bytes, " "));
    parameters.push_back(fmt::format("global const {0} *in_{0}", name_of(type)));
  }
  return cases::parse_case(
      fmt::format(
          "/* cldelta\nglobal = [{0}]\nlocal = [{0}]\noptions = \"{1}\"\n[args]\n{2}*/\n{3}"
          "kernel void k({4}) {{\n  size_t i = get_global_id(0);\n{5}}}\n",
          work_items, target.opencl_version >= 300 ? "-cl-std=CL3.0" : "", arguments,
          target.has("cl_khr_fp16") ? "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" : "",
          fmt::join(parameters, ", "), body),
      "builtins.cl", target);
}

/// The operands' lanes that gave a cell; all of them if the call does not work lane by lane.
std::string operands_at(const Call& call, std::uint64_t cell) {
  const unsigned lanes = call.signature.result.lanes;
  const lang::Builtin* builtin = lang::find_builtin(call.name);
  const bool mixes_lanes = builtin && (builtin->family == lang::Family::geometric ||
                                       builtin->family == lang::Family::shuffle ||
                                       builtin->family == lang::Family::reinterpret);
  std::vector<std::string> texts;
  std::size_t row = 0;
  for (const lang::Type& type : call.signature.parameters) {
    if (type.is_pointer()) continue;
    const std::vector<std::uint64_t> values = operands_of(type.scalar);
    for (unsigned lane = 0; lane < type.lanes; ++lane)
      if (mixes_lanes || type.lanes != lanes || lane == cell % lanes)
        texts.push_back(cases::format_scalar(
            type.scalar, values[row * row_size + cell / lanes * type.lanes + lane]));
    ++row;
  }
  return fmt::format("{}", fmt::join(texts, ", "));
}

class Bench {
 public:
  explicit Bench(const std::string& selector)
      : device_(device::select_devices(pool_, {{selector}}).at(0)),
        oracle_(pool_, {.timeout = std::chrono::minutes(2)}) {}

  const lang::Target& target() const { return device_.target; }

  /// Splits a kernel that gives no results, until one call is left.
  void check(std::span<const Call> calls) {
    const oracle::Examined examined = oracle_.examine(case_of(calls, target()), device_);
    const oracle::DeviceResult result = oracle_.run(examined, device_, {.hasty = true});
    const bool is_judged = examined.run.status == reference::Status::ran && !result.results.empty();
    if (is_judged) return judge_each(calls, examined, result);
    if (calls.size() == 1)
      return count(calls[0], std::string(name_of(result.verdict)), result.message);
    check(calls.first(calls.size() / 2));
    check(calls.subspan(calls.size() / 2));
  }

  /// Whether every overload agreed.
  bool summarize() const {
    fmt::print("{}: {} of {} results judged\n", device_.id, judged_, outputs_);
    for (const auto& [outcome, count] : outcomes_) fmt::print("  {}: {}\n", outcome, count);
    return outcomes_.size() == 1 && outcomes_.contains("agrees");
  }

 private:
  void judge_each(std::span<const Call> calls, const oracle::Examined& examined,
                  const oracle::DeviceResult& result) {
    outputs_ += result.judgement.outputs;
    judged_ += result.judgement.judged;
    std::uint32_t buffer = 0;
    for (const Call& call : calls) {
      cases::Results alone = examined.run.results;
      for (int i = call.signature.parameters.back().is_pointer() ? 2 : 1; i > 0; --i, ++buffer)
        alone[cases::BufferId{buffer}] = result.results[cases::BufferId{buffer}];
      const reference::Judgement judgement =
          result.judgement.agreement <= reference::Agreement::permitted
              ? result.judgement
              : reference::judge(examined.test, examined.run, alone);
      if (judgement.agreement <= reference::Agreement::permitted) {
        ++outcomes_["agrees"];
        continue;
      }
      count(call, judgement.is_implausible ? "implausible" : "differs",
            fmt::format("{} cells; for {}: {}", judgement.differing_cells,
                        operands_at(call, judgement.differences.front().cell), judgement.message));
    }
  }

  void count(const Call& call, const std::string& outcome, const std::string& message) {
    ++outcomes_[outcome];
    std::string line = message;
    std::replace(line.begin(), line.end(), '\n', ' ');
    fmt::print("{} {}: {}\n", spelled(call), outcome, line);
    std::fflush(stdout);
  }

  device::Pool pool_;
  device::Device device_;
  oracle::Oracle oracle_;
  std::map<std::string, unsigned> outcomes_;
  std::uint64_t outputs_ = 0;
  std::uint64_t judged_ = 0;
};

int run(const std::string& selector, const std::set<std::string>& names) {
  Bench bench(selector);
  std::vector<Call> calls = calls_of(bench.target());
  std::erase_if(calls,
                [&](const Call& call) { return !names.empty() && !names.contains(call.name); });
  if (calls.empty()) throw std::runtime_error("the device has none of these builtins");
  for (std::size_t first = 0; first < calls.size(); first += calls_in_a_kernel)
    bench.check(std::span(calls).subspan(first, std::min(calls_in_a_kernel, calls.size() - first)));
  return bench.summarize() ? 0 : 1;
}

}  // namespace
}  // namespace cldelta

int main(int count, char** words) try {
  if (count < 2) throw std::runtime_error("usage: builtins_bench DEVICE [NAME...]");
  return cldelta::run(words[1], {words + 2, words + count});
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}

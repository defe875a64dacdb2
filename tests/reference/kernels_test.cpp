// Runs each file below kernels/. A file says what the reference must make of it in comments:
//   invalid: KIND, doubt: TEXT, unsupported: TEXT or limit: TEXT; without one, its [expect] holds
//   says: TEXT          part of the fault's message
//   address-bits: 32    of the target

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "case/load.h"
#include "lang/builtins.h"
#include "process/files.h"
#include "reference/judge.h"
#include "reference/limits.h"
#include "support/paths.h"

namespace cldelta::reference {
namespace {

using Claims = std::multimap<std::string, std::string>;

Claims claims_in(const std::string& text) {
  Claims claims;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);)
    if (const std::size_t colon = line.find(": "); line.starts_with("// ") && colon != line.npos)
      claims.emplace(line.substr(3, colon - 3), line.substr(colon + 2));
  return claims;
}

void expect_part(const std::string& text, const std::string& part) {
  EXPECT_NE(text.find(part), text.npos) << '"' << text << "\" lacks \"" << part << '"';
}

void expect_invalid(const cases::Case& test, Settings settings, const Claims& claims) {
  const Run run = reference::run(test, settings);
  ASSERT_EQ(run.status, Status::invalid) << run.reason;
  EXPECT_EQ(name_of(run.fault->kind), claims.find("invalid")->second) << run.fault->message;
  EXPECT_NE(run.fault->line, 0U);
  for (auto [part, end] = claims.equal_range("says"); part != end; ++part)
    expect_part(run.fault->message, part->second);
  if (run.fault->kind == FaultKind::recursion) return;

  if (const auto claim = claims.find("harmless"); claim != claims.end()) {
    Settings weighing = settings;
    weighing.allows_harmless = true;
    const Run weighed = reference::run(test, weighing);
    EXPECT_EQ(weighed.status, claim->second == "yes" ? Status::ran : Status::invalid);
    std::string kinds;
    for (const Fault& fault : weighed.fault ? weighed.faults : weighed.overlooked)
      kinds += std::string(kinds.empty() ? "" : ", ") + (fault.is_harmless ? "harmless " : "") +
               std::string(name_of(fault.kind));
    EXPECT_EQ(kinds, claims.find("faults")->second);
  }

  settings.overlooked.assign(all_fault_kinds().begin(), all_fault_kinds().end());
  const Run lenient = reference::run(test, settings);
  ASSERT_EQ(lenient.status, Status::ran) << lenient.reason;
  EXPECT_EQ(lenient.overlooked.at(0).message, run.fault->message);
}

/// Each by its buffer and position.
std::vector<std::pair<cases::BufferId, std::size_t>> inexact_cells(
    const std::vector<cases::Expectation>& expectations) {
  std::vector<std::pair<cases::BufferId, std::size_t>> cells;
  for (const cases::Expectation& expectation : expectations)
    for (std::size_t cell = 0; cell < expectation.cells.size(); ++cell)
      if (expectation.cells[cell].kind != cases::Allowed::Kind::exact)
        cells.emplace_back(expectation.buffer, cell);
  return cells;
}

void expect_results(const cases::Case& test, Settings settings, const Claims& claims) {
  ASSERT_FALSE(test.expectations.empty());
  for (const bool trace : {false, true}) {
    settings.trace = trace;
    const Run run = reference::run(test, settings);
    ASSERT_EQ(run.status, Status::ran) << (run.fault ? run.fault->message : run.reason);
    const auto despite = claims.find("despite the doubt");
    EXPECT_EQ(run.doubts.empty(), despite == claims.end());
    for (const Doubt& doubt : run.doubts)
      expect_part(doubt.message, despite == claims.end() ? "no doubt" : despite->second);
    EXPECT_EQ(judge_by_expectations(test, run.results).message, "");
    EXPECT_EQ(inexact_cells(expectations_of(test, run)), inexact_cells(test.expectations));
  }
}

class KernelFile : public testing::TestWithParam<std::filesystem::path> {};

TEST_P(KernelFile, DoesWhatItSays) {
  const Claims claims = claims_in(process::read_file(GetParam()));
  Settings settings{.step_limit = 100'000};
  if (claims.contains("address-bits")) settings.target.address_bits = 32;
  settings.target.opencl_version = 300;
  for (const std::string& extension : lang::extensions_with_builtins())
    settings.target.extensions.push_back(extension);
  settings.target.extensions.insert(settings.target.extensions.end(),
                                    {"cl_khr_fp16", "__opencl_c_program_scope_global_variables"});
  settings.sub_groups = {.size = 4, .by_rows = claims.contains("sub-groups-by-rows")};
  if (claims.contains("steps")) settings.step_limit = std::stoull(claims.find("steps")->second);
  const cases::Case test = cases::load_case(GetParam(), settings.target);
  ASSERT_FALSE(test.rejection) << test.rejection->message;

  if (claims.contains("invalid")) return expect_invalid(test, settings, claims);
  if (const auto doubt = claims.find("doubt"); doubt != claims.end()) {
    const reference::Run run = reference::run(test, settings);
    ASSERT_EQ(run.status, Status::ran) << (run.fault ? run.fault->message : run.reason);
    ASSERT_FALSE(run.doubts.empty());
    return expect_part(run.doubts.front().message, doubt->second);
  }
  for (const auto& [key, status] :
       {std::pair("unsupported", Status::unsupported), {"limit", Status::limit}}) {
    if (!claims.contains(key)) continue;
    const reference::Run run = reference::run(test, settings);
    EXPECT_EQ(run.status, status);
    return expect_part(run.reason, claims.find(key)->second);
  }
  expect_results(test, settings, claims);
}

std::string name_of_file(const testing::TestParamInfo<std::filesystem::path>& info) {
  std::string name =
      info.param.parent_path().filename().string() + '_' + info.param.stem().string();
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
}

INSTANTIATE_TEST_SUITE_P(Reference, KernelFile,
                         testing::ValuesIn(tests::kernels_in("tests/reference/kernels")),
                         name_of_file);

/// Functions that each call the one before in a loop. The last is the kernel.
Status status_of_chain(std::uint32_t functions) {
  cases::Case test{.steps = {{.kernel = "k", .global = {1}}}};
  std::uint32_t last_id = functions;
  const auto make = [&](lang::Form form, lang::Nodes children = {}) {
    return make_node(lang::NodeId{++last_id}, std::move(form), {}, std::move(children));
  };
  for (std::uint32_t id = 1; id <= functions; ++id) {
    lang::Nodes round;
    if (id > 1) round = {make(lang::Call{lang::NodeId{id - 1}})};
    round.push_back(make(lang::Break{}));
    const lang::NodePtr loop = make(lang::For{}, {make(lang::Empty{}), make(lang::Empty{}),
                                                  make(lang::Empty{}), make(lang::Block{}, round)});
    const bool is_kernel = id == functions;
    test.program.declarations.push_back(make_node(lang::NodeId{id},
                                                  lang::Function{is_kernel ? "k" : "f", is_kernel},
                                                  {}, {make(lang::Block{}, {loop})}));
  }
  return run(test).status;
}

TEST(Reference, FollowsCallsUpToItsLimit) {
  EXPECT_EQ(status_of_chain(max_functions), Status::ran);
  EXPECT_EQ(status_of_chain(max_functions + 1), Status::limit);
}

}  // namespace
}  // namespace cldelta::reference

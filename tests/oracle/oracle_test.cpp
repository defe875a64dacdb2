#include "oracle/oracle.h"

#include <gtest/gtest.h>

#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <cmath>
#include <cstring>
#include <map>
#include <sstream>

#include "case/load.h"
#include "case/seeds.h"
#include "case/source.h"
#include "device/pool.h"
#include "oracle/driver_log.h"
#include "oracle/interpret.h"
#include "oracle/limits.h"
#include "oracle/sub_group_probe.h"
#include "process/cancellation.h"
#include "process/files.h"
#include "simulated/device.h"
#include "support/drivers.h"

namespace cldelta::oracle {
namespace {

using namespace std::chrono_literals;

std::vector<std::string> fields_of(std::string_view line, char separator) {
  std::vector<std::string> fields;
  std::istringstream stream{std::string(line)};
  for (std::string field; std::getline(stream, field, separator);) fields.push_back(field);
  return fields;
}

std::string all_said(const CaseResult& result) {
  std::vector<std::string> parts = result.notes;
  parts.insert(parts.end(), result.undefined_macros.begin(), result.undefined_macros.end());
  if (result.fault) parts.push_back(result.fault->message);
  for (const DeviceResult& device : result.devices) parts.push_back(device.message);
  return boost::join(parts, "\n");
}

/// Four work-items on an `out` of ints, and an int `x` that is 5.
cases::Case running(const std::string& source, const std::string& options = "") {
  return cases::parse_case("/* cldelta\nglobal = [4]\noptions = '" + options +
                               "'\n[args]\nout = { count = 4 }\nx = 5\n*/\n" + source,
                           "case");
}

/// Four work-items that each store the expression, in which `x` is an int that is 5.
cases::Case storing(const std::string& expression) {
  return cases::parse_case(
      "/* cldelta\nglobal = [4]\n[args]\nout = { count = 4 }\nx = 5\n*/\n"
      "kernel void k(global int *out, int x) { out[get_global_id(0)] = " +
          expression + "; }",
      expression);
}

/// The workers stay warm from one test to the next.
class OracleTest : public testing::Test {
 protected:
  static void SetUpTestSuite() { pool = new device::Pool({.jobs = 2}); }
  static void TearDownTestSuite() { delete pool; }

  static device::Device find(const std::string& name) {
    static std::map<std::string, device::Device> found;
    if (!found.contains(name))
      found[name] = name == "simulated" ? simulated::find_device(*pool, "seeds,simple")
                                        : device::select_devices(*pool, {{name}}).at(0);
    return found[name];
  }
  static device::Device as_gpu(device::Device device) {
    device.type = device::Type::gpu;
    return device;
  }
  static CaseResult check(const cases::Case& test, const std::vector<device::Device>& devices,
                          Settings settings = {}) {
    return Oracle(*pool, std::move(settings)).check(test, devices);
  }

  static inline device::Pool* pool = nullptr;
};

TEST_F(OracleTest, GivesTheVerdictsThatEachRulingStates) {
  for (const auto& path : tests::kernels_in("tests/oracle/rulings")) {
    const std::string text = process::read_file(path);
    int stated = 0;
    for (const std::string_view line : lines_of(text)) {
      const std::vector<std::string> fields = fields_of(line, ':');
      if (!line.starts_with("// ") || fields.size() < 2) continue;
      SCOPED_TRACE(path.filename().string() + " " + std::string(line));
      ++stated;
      std::vector<device::Device> devices;
      if (fields[0] != "// none") devices = {find(fields[0].substr(3))};
      const CaseResult result = check(cases::load_case(path), devices);
      EXPECT_EQ(name_of(result.verdict), fields[1].substr(1)) << all_said(result);
      if (fields.size() > 2) {
        EXPECT_NE(all_said(result).find(fields[2].substr(1)), std::string::npos)
            << all_said(result);
      }
    }
    EXPECT_GT(stated, 0) << path;
  }
}

/// A column of the index is a driver and a version. Another version may have other bugs, so there
/// only the kernel's own class is checked.
TEST_F(OracleTest, AgreesWithTheIndexOfCases) {
  const std::vector<device::Device> devices =
      device::select_devices(*pool, {{"cpu", tests::quick_driver()}});
  const std::string index = process::read_file(tests::source_path("tests/cases/index.tsv"));
  const std::vector<std::string_view> rows = lines_of(index);
  const std::vector<std::string> columns = fields_of(rows[0], '\t');
  const auto column_of = [&](const device::Device& device) {
    for (std::size_t i = 2; i < columns.size(); ++i)
      if (const auto parts = fields_of(columns[i], '-');
          parts[0] == device.family && device.driver_version.starts_with(parts[1]))
        return i;
    return std::size_t{0};
  };

  for (const std::string_view line : std::span(rows).subspan(1)) {
    const std::vector<std::string> row = fields_of(line, '\t');
    cases::Case test = cases::load_case(tests::source_path("tests/cases/" + row[0]));
    for (const char* variation : {" with [expect]", " without"}) {
      SCOPED_TRACE(row[0] + variation);
      const CaseResult result = check(test, devices);
      EXPECT_EQ(result.fault ? "invalid:" + std::string(name_of(result.fault->kind)) : "",
                row[1].starts_with("invalid") ? row[1] : "");
      for (std::size_t i = 0; i < devices.size(); ++i) {
        const DeviceResult& got = result.devices[i];
        const std::size_t column = column_of(devices[i]);
        if (result.fault) {
          EXPECT_EQ(got.outcome.status, launch::Status::skipped);
        } else if (row[1] == "inexact") {
          EXPECT_NE(got.verdict, Verdict::wrong_result) << got.device << ": " << got.message;
        } else if (column != 0 && row[column] == "ok") {
          EXPECT_TRUE(is_right(got.verdict)) << got.device << ": " << got.message;
        } else if (column != 0 && row[column] == "crash") {
          EXPECT_EQ(got.outcome.status, launch::Status::crashed) << got.device;
          EXPECT_TRUE(blames_device(got.verdict)) << got.device << ": " << got.message;
        } else if (column != 0) {
          EXPECT_EQ(name_of(got.verdict), row[column]) << got.device << ": " << got.message;
        }
      }
      if (test.expectations.empty()) break;
      test.expectations.clear();
    }
  }
}

TEST_F(OracleTest, ClearsPoclOnTheSeedsAndCatchesTheirSimulatedBugs) {
  const std::map<std::string, Verdict> simulated = {{"float-atomic-add", Verdict::runtime_error},
                                                    {"struct-argument", Verdict::wrong_result},
                                                    {"volatile-atom-dec", Verdict::build_failure},
                                                    {"wide-product", Verdict::wrong_result},
                                                    {"triangle-sqrt", Verdict::permitted}};
  ASSERT_EQ(cases::builtin_seeds().size(), simulated.size());
  for (const cases::Case& seed : cases::builtin_seeds()) {
    const CaseResult result = check(seed, {find("pocl"), find("simulated")});
    SCOPED_TRACE(seed.name + ": " + all_said(result));
    EXPECT_TRUE(is_right(result.devices[0].verdict));
    EXPECT_EQ(name_of(result.devices[1].verdict), name_of(simulated.at(seed.name)));
    EXPECT_TRUE(result.verdict != Verdict::permitted ||
                boost::icontains(result.devices[1].message, "sqrt"));
  }
}

TEST_F(OracleTest, AnInvalidKernelRunsOnlyWhenAskedOrAllowed) {
  const cases::Case racy = storing("out[0] = x");
  const CaseResult kept_away = check(storing("x + INT_MAX"), {find("pocl")});
  EXPECT_EQ(kept_away.devices[0].outcome.status, launch::Status::skipped);
  const CaseResult forced = check(storing("x + INT_MAX"), {find("pocl")}, {.run_invalid = true});
  EXPECT_EQ(forced.verdict, Verdict::invalid);
  EXPECT_TRUE(forced.devices[0].outcome.ok());
  const CaseResult allowed =
      check(racy, {find("pocl")},
            {.overlooked = {reference::FaultKind::data_race, reference::FaultKind::unsequenced}});
  EXPECT_EQ(allowed.verdict, Verdict::ok);
  EXPECT_TRUE(boost::icontains(all_said(allowed), "overlooked data-race")) << all_said(allowed);
}

TEST_F(OracleTest, BeyondTheReferenceDevicesAreComparedAndOclgrindChecks) {
  const Settings beyond{.step_limit = 1};
  const auto looping = [](const std::string& term) {
    return running(
        "kernel void k(global int *out, int x) { int s = 0; for (int i = 0; i < x; i++) s += i; "
        "out[get_global_id(0)] = s + " +
        term + "; }");
  };
  const std::vector<device::Device> both = {find("pocl"), find("simulated")};
  const CaseResult agreed = check(looping("x"), both, beyond);
  EXPECT_EQ(agreed.reference, reference::Status::limit);
  EXPECT_EQ(agreed.verdict, Verdict::ok) << all_said(agreed);
  const CaseResult differing = check(looping("hadd(x, x)"), both, beyond);
  EXPECT_EQ(differing.verdict, Verdict::undecided);
  EXPECT_TRUE(boost::icontains(all_said(differing), "out[0] is 15 on pocl and 16 on"))
      << all_said(differing);
  EXPECT_EQ(check(looping("lgamma((float)x)"), both, beyond).verdict, Verdict::compiler_crash);
  if (!tests::has_oclgrind()) GTEST_SKIP() << "Oclgrind is not installed";
  const CaseResult suspect =
      check(looping("out[x]"), {find("pocl"), as_gpu(find("simulated"))}, beyond);
  EXPECT_EQ(suspect.verdict, Verdict::undecided);
  EXPECT_TRUE(boost::icontains(all_said(suspect), "Oclgrind reports: Invalid read"))
      << all_said(suspect);
  EXPECT_TRUE(suspect.devices[0].outcome.ok());
  EXPECT_EQ(suspect.devices[1].obstacle, Obstacle::unchecked);
}

TEST_F(OracleTest, AGpuDoesNotLaunchWhatNothingHasChecked) {
  // Too long for the reference, and so for Oclgrind.
  const Examined unchecked{storing("x"),
                           {.status = reference::Status::limit, .steps = 1'000'000'000}};
  Oracle oracle(*pool);
  const device::Device gpu = as_gpu(find("pocl"));
  EXPECT_EQ(oracle.run(unchecked, gpu).obstacle, Obstacle::unchecked);
  EXPECT_EQ(oracle.counts().launches, 0);
}

TEST_F(OracleTest, WithKeepHungGpuAHangIsRetriedForLonger) {
  Oracle oracle(*pool, {.keep_hung_gpu = true});
  const device::Device gpu = as_gpu(find("simulated"));
  const DeviceResult hung =
      oracle.run(oracle.examine(storing("rhadd(x, 2)"), gpu), gpu, {.timeout = 1500ms});
  EXPECT_EQ(hung.verdict, Verdict::hang) << hung.message;
  EXPECT_GE(hung.outcome.seconds, 6);
  EXPECT_FALSE(hung.seen_once);
  EXPECT_FALSE(oracle.is_left_alone(gpu));
}

TEST_F(OracleTest, AHangInASharedBuildIsNotRepeatedAndTheGpuIsLeftAlone) {
  Oracle oracle(*pool, {.timeout = 3s});
  const device::Device gpu = as_gpu(find("simulated"));
  const Examined hanging = oracle.examine(storing("rhadd(x, 2)"), gpu);
  const Examined harmless = oracle.examine(storing("x"), gpu);
  const DeviceResult hung = oracle.run_batch(std::array{&hanging, &harmless}, gpu).front();
  EXPECT_EQ(hung.verdict, Verdict::hang) << hung.message;
  EXPECT_TRUE(hung.seen_once);
  EXPECT_EQ(oracle.confirm(hanging.test, gpu, hung).failures, 0);
  EXPECT_EQ(oracle.counts().launches, 1);
  EXPECT_TRUE(oracle.is_left_alone(gpu));
  const std::uint64_t builds = oracle.counts().builds;
  EXPECT_EQ(oracle.check(storing("x"), {{gpu}}).verdict, Verdict::undecided);
  EXPECT_EQ(oracle.counts().builds, builds);
}

TEST_F(OracleTest, AHastyHangReachesAGpuOnceAndWithTheFullLimit) {
  Oracle oracle(*pool, {.timeout = 3s});
  const device::Device gpu = as_gpu(find("simulated"));
  const Examined hanging = oracle.examine(storing("rhadd(x, 2)"), gpu);
  const Examined harmless = oracle.examine(storing("x"), gpu);
  const std::vector<DeviceResult> results =
      oracle.run_batch(std::array{&hanging, &harmless}, gpu, {.hasty = true, .timeout = 2s});
  EXPECT_EQ(results[0].verdict, Verdict::hang) << results[0].message;
  EXPECT_GE(results[0].outcome.seconds, 3);
  EXPECT_EQ(results[1].obstacle, Obstacle::left_alone);
  EXPECT_EQ(oracle.counts().launches, 1);
}

TEST_F(OracleTest, ATimeoutThatATrivialKernelMissesTooIsNoHang) {
  const CaseResult result = check(storing("x"), {find("pocl")}, {.timeout = 1ms});
  EXPECT_EQ(result.verdict, Verdict::undecided) << all_said(result);
}

TEST_F(OracleTest, ARefusalIsExcusedOnlyByALimit) {
  const launch::Outcome refused{.status = launch::Status::refused,
                                .phase = launch::Phase::build,
                                .log = "error: expected expression"};
  EXPECT_FALSE(excuse(storing("x"), find("pocl"), refused));
  EXPECT_TRUE(excuse(storing("({ x; })"), find("pocl"), refused));
  EXPECT_TRUE(excuse(storing("x"), find("pocl"),
                     {.status = launch::Status::refused,
                      .log = "ptxas error   : Entry function 'k' uses too much shared data"}));
  const launch::Outcome crashed{.status = launch::Status::crashed, .phase = launch::Phase::run};
  EXPECT_FALSE(excuse(storing("({ int a[4]; a[1] = x; })"), find("pocl"), crashed));
  EXPECT_TRUE(excuse(storing("({ int a[400000]; a[1] = x; })"), find("pocl"), crashed));
}

TEST_F(OracleTest, ARefusalIsExcusedByAPragmaThatTheVersionNeeds) {
  const launch::Outcome refused{.status = launch::Status::refused, .log = "error: no"};
  const std::string wide = "kernel void k(global int *out, int x) { double d = x; *out = d; }";
  const std::string pragma = "#pragma OPENCL EXTENSION cl_khr_fp64 : enable";
  EXPECT_EQ(excuse(running(wide, "-cl-std=CL1.1"), find("pocl"), refused),
            "needs `" + pragma + "`");
  EXPECT_FALSE(excuse(running(pragma + "\n" + wide, "-cl-std=CL1.1"), find("pocl"), refused));
  EXPECT_FALSE(excuse(running(wide, "-cl-std=CL1.2"), find("pocl"), refused));
  EXPECT_TRUE(excuse(storing("atom_inc(out)"), find("pocl"), refused));
  EXPECT_FALSE(excuse(storing("atomic_inc(out)"), find("pocl"), refused));
}

TEST_F(OracleTest, BlamesNoDeviceForARareFreedomWithFloats) {
  reference::Settings asked;
  const auto verdict = [&](const std::string& body, float stored, const std::string& options = "") {
    const Examined examined =
        examine(running("kernel void k(global float *out, int x) { if (get_global_id(0)) return; " +
                            body + " }",
                        options),
                {.tolerance = asked.tolerance});
    launch::Bytes out(16);
    std::memcpy(out.data(), &stored, sizeof stored);
    return interpret(examined, find("pocl"),
                     {.status = launch::Status::ok,
                      .phase = launch::Phase::collect,
                      .results = {out, {}}},
                     {}, asked)
        .verdict;
  };
  const std::string product = "float y = x * 0.46875f; *out = y * 0.9f * 0.9f;";
  EXPECT_EQ(verdict(product, 1.8984375F), Verdict::ok);
  EXPECT_EQ(verdict(product, 1.8984374F), Verdict::undecided);
  EXPECT_EQ(verdict(product, 1.898437F), Verdict::wrong_result);
  EXPECT_EQ(verdict("{\n#pragma OPENCL FP_CONTRACT OFF\n" + product + " }", 1.8984374F),
            Verdict::wrong_result);
  EXPECT_EQ(verdict("float y = x; *out = (y + 1e9f) - 1e9f;", 5), Verdict::undecided);
  EXPECT_EQ(verdict("float y = x; y += 1e9f; *out = y - 1e9f;", 5), Verdict::wrong_result);
  EXPECT_EQ(verdict("float y = x; *out = (y + 1e3f) - 1e3f;", 5.00001F), Verdict::wrong_result);

  const std::string quotient = "float y = x - 5; for (int i = 0; i < 6; i++) y /= 2e9f; *out = y;";
  EXPECT_EQ(verdict(quotient, NAN, "-cl-fast-relaxed-math"), Verdict::undecided);
  EXPECT_EQ(verdict(quotient, 1, "-cl-fast-relaxed-math"), Verdict::wrong_result);
  EXPECT_EQ(verdict(quotient, NAN), Verdict::wrong_result);

  // One output needs the contraction, and the other the tolerance.
  const std::string both = "float y = x; *out = (y + 1e9f) - 1e9f; out[1] = y - 4;";
  EXPECT_EQ(verdict(both, 5), Verdict::wrong_result);
  asked.tolerance = {.absolute = 2};
  EXPECT_EQ(verdict(both, 5), Verdict::undecided);

  process::Cancellation cancellation;
  cancellation.cancel();
  asked = {.cancellation = &cancellation};
  EXPECT_THROW(
      verdict("float y = x; for (int i = 0; i < 3000000; i++) y = (y + 1) - 1; *out = y;", 1e6),
      process::Cancelled);
}

TEST_F(OracleTest, PrintedTextIsJudgedAsFarAsTheDevicesBufferHoldsIt) {
  const Examined examined = examine(running(
      R"(kernel void k(global int *out, int x) { printf("%d\n", (int)get_global_id(0)); })"));
  device::Device device = find("pocl");
  const auto printing = [&](std::optional<std::string> text) {
    return interpret(examined, device,
                     {.status = launch::Status::ok,
                      .phase = launch::Phase::collect,
                      .results = {launch::Bytes(16), {}},
                      .printed = std::move(text)});
  };
  EXPECT_EQ(printing("3\n1\n2\n0\n").verdict, Verdict::ok);
  EXPECT_EQ(printing("3\n1\n2\n0\n").coverage.value().judged_lines, 4);
  EXPECT_EQ(printing("3\n7\n2\n0\n").verdict, Verdict::wrong_result);
  EXPECT_EQ(printing("3\n7\n2\n0\n").printed_mismatch, (PrintedMismatch{"1", "7"}));
  EXPECT_EQ(printing("0\n1\n2\n").printed_mismatch, (PrintedMismatch{"3", std::nullopt}));
  EXPECT_TRUE(printing(std::nullopt).coverage.value().is_empty());

  device.limits.printf_buffer = 6;
  const DeviceResult cut = printing("0\n1\n2\n");
  EXPECT_EQ(cut.verdict, Verdict::ok);
  EXPECT_TRUE(cut.coverage.value().is_empty());
  EXPECT_TRUE(boost::contains(cut.message, "not compared")) << cut.message;
}

TEST(SubGroupProbe, AcceptsOnlyTheLayoutThatTheDeviceReports) {
  // Two rows of three work-items; each has its sub-group, and its place in that.
  const auto doubt = [](launch::SubGroups reported, const std::vector<std::uint32_t>& places) {
    std::vector<std::uint32_t> stored;
    for (std::uint32_t id = 0; id < 6; ++id)
      stored.insert(stored.end(), {id, 3, places[2 * id], places[2 * id + 1]});
    launch::Bytes bytes(4 * stored.size());
    std::memcpy(bytes.data(), stored.data(), bytes.size());
    return read_sub_group_probe(
        {.status = launch::Status::ok, .results = {bytes}, .sub_groups = reported});
  };
  const std::vector<std::uint32_t> linear = {0, 0, 0, 1, 1, 0, 1, 1, 2, 0, 2, 1};
  const std::vector<std::uint32_t> by_rows = {0, 0, 0, 1, 1, 0, 2, 0, 2, 1, 3, 0};
  const std::vector<std::uint32_t> by_columns = {0, 0, 1, 0, 2, 0, 0, 1, 1, 1, 2, 1};
  EXPECT_FALSE(doubt({2}, linear));
  EXPECT_FALSE(doubt({2, true}, by_rows));
  EXPECT_TRUE(doubt({2}, by_rows));
  EXPECT_TRUE(doubt({2}, by_columns));
}

TEST_F(OracleTest, AnEarlierDefaultVersionOfOneDeviceDoesNotMakeAKernelIllFormed) {
  device::Device later = find("pocl");
  later.id = "later";
  later.options = "-cl-std=CL3.0";
  const cases::Case test = storing("get_global_linear_id()");
  EXPECT_EQ(check(test, {find("rusticl")}).verdict, Verdict::invalid);
  const CaseResult both = check(test, {find("rusticl"), later});
  EXPECT_EQ(both.verdict, Verdict::ok) << all_said(both);
  EXPECT_EQ(both.devices[0].verdict, Verdict::unsupported);
}

TEST_F(OracleTest, ADeviceMayRefuseAnOptionOfALaterOpenCL) {
  const auto verdict_on_refusing = [&](const std::string& options, unsigned opencl_version) {
    device::Device device = find("pocl");
    device.target.opencl_version = opencl_version;
    return interpret(examine(running("kernel void k(global int *out, int x) {}", options)), device,
                     {.status = launch::Status::refused,
                      .phase = launch::Phase::build,
                      .log = "error: unknown argument"})
        .verdict;
  };
  EXPECT_EQ(verdict_on_refusing("-g -cl-kernel-arg-info", 120), Verdict::unsupported);
  EXPECT_EQ(verdict_on_refusing("-g -cl-kernel-arg-info", 200), Verdict::build_failure);
  EXPECT_EQ(verdict_on_refusing("-cl-kernel-arg-info", 110), Verdict::unsupported);
  EXPECT_EQ(verdict_on_refusing("-cl-uniform-work-group-size", 120), Verdict::unsupported);
  EXPECT_EQ(verdict_on_refusing("-cl-no-subgroup-ifp", 200), Verdict::unsupported);
  EXPECT_EQ(verdict_on_refusing("-w", 110), Verdict::build_failure);
}

TEST_F(OracleTest, ADeviceNeedNotDeclareTheFunctionsOfSubGroupsBeforeVersionTwo) {
  device::Device device = find("pocl");
  device.target.extensions.insert(device.target.extensions.end(),
                                  {"cl_khr_subgroups", "cl_khr_subgroup_non_uniform_vote"});
  const auto verdict_on = [&](const std::string& options, const std::string& log) {
    const cases::Case test =
        cases::parse_case("/* cldelta\nglobal = [1]\nlocal = [1]\noptions = '" + options +
                              "'\n*/\nkernel void k(void) { clz(sub_group_elect()); }",
                          "case", device.target);
    return interpret(examine(test, {.target = device.target}), device,
                     {.status = launch::Status::refused, .phase = launch::Phase::build, .log = log})
        .verdict;
  };
  const std::string undeclared = "error: use of undeclared identifier 'sub_group_elect'";
  EXPECT_EQ(verdict_on("-cl-std=CL1.2", undeclared), Verdict::unsupported);
  EXPECT_EQ(
      verdict_on("-cl-std=CL1.2", "error: implicit declaration of function 'sub_group_elect'"),
      Verdict::unsupported);
  EXPECT_EQ(verdict_on("-cl-std=CL3.0", undeclared), Verdict::build_failure);
  EXPECT_EQ(verdict_on("-cl-std=CL1.2", "error: use of undeclared identifier 'clz'"),
            Verdict::build_failure);
  EXPECT_EQ(verdict_on("-cl-std=CL1.2", "Cannot find symbol sub_group_elect"),
            Verdict::build_failure);
}

TEST_F(OracleTest, AnAmbiguousCallIsBlamedOnlyIfItsArgumentsFitAnOverload) {
  const auto verdict_on_refusing = [&](const std::string& call) {
    return interpret(examine(storing(call), {}), find("pocl"),
                     {.status = launch::Status::refused,
                      .phase = launch::Phase::build,
                      .log = "error: call to 'half_exp2' is ambiguous"})
        .verdict;
  };
  EXPECT_EQ(verdict_on_refusing("half_exp2(0)"), Verdict::undecided);
  EXPECT_EQ(verdict_on_refusing("half_exp2(0.0f)"), Verdict::build_failure);
}

TEST_F(OracleTest, ABatchSharesOneBuildAndIsSplitWhenThatFails) {
  Oracle oracle(*pool);
  const device::Device device = find("simulated");
  const auto verdicts = [&](const std::vector<std::string>& expressions) {
    std::vector<Examined> examined;
    for (const std::string& expression : expressions)
      examined.push_back(oracle.examine(storing(expression), device));
    std::vector<const Examined*> batch;
    for (const Examined& one : examined) batch.push_back(&one);
    std::vector<std::string> names;
    for (const DeviceResult& result : oracle.run_batch(batch, device))
      names.emplace_back(name_of(result.verdict));
    return boost::join(names, " ");
  };
  EXPECT_EQ(verdicts({"x", "hadd(x, 1)", "x * 2"}), "ok wrong-result ok");
  EXPECT_EQ(oracle.counts().builds, 1);
  EXPECT_EQ(oracle.counts().kernels_compiled, 3);
  EXPECT_EQ(verdicts({"mad_hi(x, 1, 2)", "x", "x + INT_MAX", "lgamma((float)x) * 0", "x + 1"}),
            "runtime-error ok invalid compiler-crash ok");
}

TEST_F(OracleTest, AFailureIsConfirmedFromItsTextAloneOrWithItsNeighbours) {
  Oracle oracle(*pool);
  const device::Device device = find("simulated");
  const Examined wrong = oracle.examine(storing("hadd(x, 1)"), device);
  const Examined right = oracle.examine(storing("x"), device);
  const std::vector<const Examined*> batch = {&right, &wrong};
  const DeviceResult seen = oracle.run_batch(batch, device)[1];

  const Confirmation alone = oracle.confirm(wrong.test, device, seen, 2);
  EXPECT_EQ(alone.failures, 2);
  EXPECT_EQ(alone.runs, 2);
  EXPECT_EQ(oracle.confirm(right.test, device, seen).failures, 0);
  const auto whole = with_neighbours(wrong.test, seen.shared_build.value(), device.target);
  EXPECT_EQ(whole.value().program.declarations.size(), 2);
  EXPECT_EQ(oracle.confirm(*whole, device, seen).failures, 1);
}

}  // namespace
}  // namespace cldelta::oracle

#include "oracle/signature.h"

#include <gtest/gtest.h>

#include <csignal>

#include "oracle/driver_log.h"
#include "oracle/interpret.h"
#include "process/files.h"
#include "support/paths.h"

namespace cldelta::oracle {

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name
void PrintTo(const Signature& signature, std::ostream* out) { *out << signature.text(); }

namespace {

/// From what `check --json` gives as a crash's log.
launch::Outcome crash_in(std::string_view log) {
  launch::Outcome outcome{.crash = {.signal = SIGSEGV, .in_compiler = true}};
  for (const std::string_view view : lines_of(log)) {
    const std::string line(view);
    const std::size_t module = line.find(' ') + 1, offset = line.find("+0x"),
                      symbol = line.find(' ', offset);
    if (line[0] != '#' || offset == line.npos)
      outcome.diagnostics += line + "\n";
    else
      outcome.crash.stack.push_back({line.substr(module, offset - module),
                                     symbol == line.npos ? "" : line.substr(symbol + 1),
                                     std::stoul(line.substr(offset + 1), nullptr, 16)});
  }
  return outcome;
}

/// Each file is a signature, and below it what a real driver printed.
TEST(Signature, IsTheOneAboveEachRealLog) {
  int logs = 0;
  for (const auto& file :
       std::filesystem::directory_iterator(tests::source_path("tests/oracle/logs"))) {
    const std::string text = process::read_file(file);
    const std::string log = text.substr(text.find('\n'));
    EXPECT_EQ(file.path().extension() == ".crash" ? crash_signature(crash_in(log), {"k"})
                                                  : log_signature(log, {"k"}),
              Signature(lines_of(text).at(0)))
        << file;
    ++logs;
  }
  EXPECT_GT(logs, 0);
}

TEST(Objection, KeepsNamesAndNumbersAndDropsThePlace) {
  EXPECT_EQ(objection_in("/tmp/x/b.cl:70:12: error: call to 'atom_or' is ambiguous"),
            "call to 'atom_or' is ambiguous");
  EXPECT_EQ(objection_in("error: line 42: Stride must be a 64-bit int scalar"),
            "Stride must be a 64-bit int scalar");
  EXPECT_EQ(objection_in("(file=input,line=0,column=0,index=0): Unresolved external reference"),
            "Unresolved external reference");
}

TEST(Signature, OfALogSurvivesRenamingAndRetypingButNotAnotherBuiltin) {
  EXPECT_EQ(log_signature(
                "a.cl:3:9: warning: error-prone\na.cl:4:1: error: call to 'atom_dec' is ambiguous"),
            log_signature("/tmp/x/b.cl:70:12: error: call to 'atom_or' is ambiguous"));
  EXPECT_EQ(log_signature("error: cannot assign 'v' of type 'T' (aka 'int4') in t3_k", {"t3_k"}),
            log_signature("error: cannot assign 'sum' of type 'const long' in k", {"k"}));
  EXPECT_EQ(log_signature("Cannot find symbol _Z4pownfi in kernel library"),
            log_signature("Cannot find symbol _Z4pownDv4_dDv4_i in kernel library"));
  EXPECT_EQ(log_signature("error: Unresolved reference to \"_Z15convert_int_rtpi\"."),
            log_signature("error: Unresolved reference to \"_Z20convert_char_sat_rtzs\"."));
  EXPECT_NE(log_signature("Cannot find symbol _Z4pownfi in kernel library"),
            log_signature("Cannot find symbol _Z5rootnfi in kernel library"));
}

TEST(Signature, OfAFatalErrorIsItsOpcode) {
  const auto of = [](const char* words) { return crash_signature({.diagnostics = words}); };
  const Signature known =
      of("LLVM ERROR: Cannot select: 0x55d1c8: f64 = fldexp 0x55d2a0, 0x55d310");
  EXPECT_EQ(of("LLVM ERROR: Cannot select: t14: v4f32 = fldexp nnan t2, t9"), known);
  EXPECT_NE(of("LLVM ERROR: Cannot select: t14: f64 = fround t2"), known);
}

TEST(Signature, OfEndlessRecursionDoesNotDependOnWhereTheStackEnded) {
  const auto ending_in = [](const char* leaf, int phase) {
    launch::Outcome outcome{
        .crash = {.signal = SIGSEGV, .in_compiler = true, .stack = {{"libx.so", leaf}}}};
    for (int depth = 0; depth < 40; ++depth)
      outcome.crash.stack.push_back({"libx.so", (depth + phase) % 2 ? "visit" : "descend"});
    return crash_signature(outcome);
  };
  EXPECT_EQ(ending_in("allocate", 0), Signature("bad memory access in recursion through descend"));
  EXPECT_EQ(ending_in("lookup", 1), ending_in("allocate", 0));
}

// Scripts read these in `check --json`.
TEST(Signature, ReportedForUndecidedIsItsCause) {
  EXPECT_EQ(reported_signature({.obstacle = Obstacle::no_worker}).text(), "no worker");
  EXPECT_EQ(reported_signature({.obstacle = Obstacle::unjudged}).text(), "beyond the reference");
  DeviceResult hang{.verdict = Verdict::hang, .signature = Signature("launch")};
  EXPECT_EQ(reported_signature(hang).text(), "launch");
  withhold_blame(hang, "the machine is busy");
  EXPECT_EQ(reported_signature(hang).text(), "hang: launch");
  DeviceResult wrong{.verdict = Verdict::wrong_result};
  withhold_blame(wrong, "the source tests a macro");
  EXPECT_EQ(reported_signature(wrong).text(), "wrong-result");
}

TEST(Signature, IsNotTakenForAnObstacleWhateverADriverPrints) {
  const DeviceResult refusal{.signature = log_signature("error: no worker")};
  const DeviceResult lost{.obstacle = Obstacle::no_worker};
  EXPECT_EQ(reported_signature(refusal), reported_signature(lost));
  EXPECT_FALSE(same_failure(refusal, lost));
  EXPECT_FALSE(same_failure(lost, {.obstacle = Obstacle::sandbox}));
}

}  // namespace
}  // namespace cldelta::oracle

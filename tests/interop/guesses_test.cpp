#include <gtest/gtest.h>

#include "case/arguments.h"
#include "case/data.h"
#include "case/images.h"
#include "case/load.h"
#include "case/write.h"
#include "interop/load.h"
#include "reference/reference.h"
#include "support/files.h"

namespace cldelta::interop {
namespace {

std::vector<Loaded> guess_all(std::string_view text, const cases::Overrides& overrides = {}) {
  const tests::Files files;
  return load_cases(files.write("k.cl", text), {}, overrides);
}

/// The guess for a kernel that has a launch under which it is valid, stores, and runs whole.
Loaded whole_guess(std::string_view text, const cases::Overrides& overrides = {}) {
  Loaded loaded = guess_all(text, overrides).at(0);
  EXPECT_EQ(loaded.guessed_fault.value_or(""), "") << text;
  EXPECT_EQ(loaded.shortfall.value_or(""), "") << text;
  EXPECT_EQ(loaded.notes, std::vector<std::string>()) << text;
  EXPECT_EQ(reference::run(loaded.test).status, reference::Status::ran) << text;
  return loaded;
}

constexpr std::string_view folds_a_tile = R"(
    kernel void fold(global const float *in, global float *out, local float *tile) {
      int x = get_local_id(0), y = get_local_id(1), g = get_group_id(1);
      tile[y * 16 + x] = in[(g * 16 + y) * 16 + x];
      barrier(CLK_LOCAL_MEM_FENCE);
      if (y == 0) out[g * 16 + x] = tile[x] + tile[8 * 16 + x];
    })";

TEST(Guesses, FindTheLocalSizeThatTheKernelAssumes) {
  const std::vector<std::uint64_t> tile = {16, 16};
  EXPECT_EQ(whole_guess(folds_a_tile).test.launch().local, tile);
  EXPECT_EQ(whole_guess(folds_a_tile, {.global = {{16, 32}}}).test.launch().local, tile);
}

TEST(Guesses, ReachTheBody) {
  whole_guess(R"(kernel void k(global int *out, int mode) {
                   if (mode == 12345) out[get_global_id(0)] = 1; })");
  whole_guess(R"(kernel void k(global float *out, global const float *in, int length) {
                   float sum = 0;
                   for (int block = 0; block < length / 256; ++block) sum += in[block];
                   out[get_global_id(0)] = sum; })");
  whole_guess(R"(kernel void k(global int *out, global const int *in) {
                   int i = get_global_id(0);
                   if (in[i] < 0) out[i] = 1; else out[i] = 2; })");
}

TEST(Guesses, KeepGroupsApartByStrides) {
  const Loaded loaded = whole_guess(R"(
      kernel void k(global char *to, ulong start, int width, ulong cell, ulong row, ulong plane) {
        to += start + get_group_id(0) * row + get_group_id(1) * plane;
        for (int i = get_local_id(0); i < width; i += get_local_size(0))
          *(global float *)(to + i * cell) = i; })");
  EXPECT_EQ(loaded.test.launch().global, (std::vector<std::uint64_t>{64, 2}));
}

TEST(Guesses, GiveIndicesThatSuitTheirUse) {
  whole_guess(
      "kernel void k(global int *out, global int *to) { out[to[get_global_id(0)]] = "
      "get_global_id(0); }");
  whole_guess(R"(kernel void k(global float *out, global char *rows, global float *in) {
                   out[get_global_id(0)] = in[((global int *)rows)[get_global_id(0)]]; })");
}

TEST(Guesses, DoNotHideAFaultByAvoidingIt) {
  const Loaded loaded = guess_all(R"(
      kernel void eliminate(global float *m, int n, int step) {
        int i = get_global_id(0);
        if (i < n - 1 - step) m[0] = m[i + 1] / m[step]; })")
                            .at(0);
  EXPECT_EQ(reference::run(loaded.test).fault.value().kind, reference::FaultKind::data_race);
  EXPECT_CONTAINS(loaded.guessed_fault.value_or(""), "set --global");
}

TEST(Guesses, LeaveInvalidWhatNoLaunchCures) {
  for (const char* body :
       {"int a[2] = {0}, j = 2; if (i < n) out[i] = a[j];", "int x; out[i] = x + n;"}) {
    const Loaded loaded =
        guess_all(std::string("kernel void k(global int *out, int n) { int i = get_global_id(0);") +
                  body + "}")
            .at(0);
    EXPECT_TRUE(loaded.faults_under_any_guess) << body << loaded.guessed_fault.value_or("");
  }
  EXPECT_FALSE(guess_all(R"(kernel void k(global int *out, int n) {
                              int x;
                              if (n * n == 1369) x = 1;
                              out[get_global_id(0)] = x; })")
                   .at(0)
                   .faults_under_any_guess);
}

TEST(Guesses, SayWhatDidNotRun) {
  const std::string guarded =
      "kernel void k(global int *out, int n) {\n  if (n * n == 1369)\n    out[0] = 1;\n";
  const std::string shortfall = guess_all(guarded + "}").at(0).shortfall.value_or("");
  EXPECT_CONTAINS(shortfall, "line 3 did not run; set --arg 'n=...'");
  const Loaded partly = guess_all(guarded + "  out[1] = 2;\n}").at(0);
  EXPECT_FALSE(partly.shortfall);
  EXPECT_CONTAINS(partly.notes.at(0), "2 of 3 statements, and not line 3");
}

TEST(Guesses, GoOnPastAKernelWithoutALaunch) {
  const std::string text = R"(
      __attribute__((reqd_work_group_size(8, 1, 1))) kernel void a(global int *out) { out[get_global_id(0)] = 1; }
      kernel void b(global int *out) { out[get_global_id(0)] = 1; })";
  const std::vector<Loaded> loaded = guess_all(text, {.global = {{12}}});
  ASSERT_EQ(loaded.size(), 2U);
  EXPECT_CONTAINS(loaded[0].shortfall.value_or(""),
                  "not launched: the local size 8 does not divide");
  EXPECT_FALSE(loaded[1].shortfall);
  EXPECT_THROW(guess_all(text, {.global = {{12}}, .local = {{5}}}), std::runtime_error);
}

TEST(Guesses, GiveImagesOfEachKindInAFormatThatFits) {
  using launch::ImageType;
  const auto image_for = [](const std::string& type, const std::string& read) {
    const Loaded loaded =
        whole_guess("float first(" + type + " image, int i) { return read_image" + read +
                    ".x; }\n"
                    "kernel void k(" +
                    type +
                    " image, global float *out) {"
                    "  out[get_global_id(0)] = first(image, get_global_id(0)); }");
    const launch::Image image = *cases::image_at(loaded.test, 0);
    EXPECT_EQ(*cases::image_at(cases::parse_case(cases::case_text(loaded.test), "saved"), 0),
              image);
    return std::pair(image.type, cases::name_of_code(cases::channel_types(), image.channel_type));
  };
  using Found = std::pair<ImageType, std::string_view>;
  EXPECT_EQ(image_for("image1d_t", "f(image, i)"), Found(ImageType::image1d, "float"));
  EXPECT_EQ(image_for("image1d_buffer_t", "ui(image, 100 * i)"),
            Found(ImageType::image1d_buffer, "unsigned_int32"));
  EXPECT_EQ(image_for("image1d_array_t", "i(image, (int2)(i, 1))"),
            Found(ImageType::image1d_array, "signed_int32"));
  EXPECT_EQ(image_for("image2d_t", "f(image, (int2)(2 * i, 1))"),
            Found(ImageType::image2d, "float"));
  EXPECT_EQ(image_for("image2d_array_t", "f(image, (int4)(i, 1, 1, 0))"),
            Found(ImageType::image2d_array, "float"));
  EXPECT_EQ(image_for("image3d_t", "f(image, (int4)(i, 1, 1, 0))"),
            Found(ImageType::image3d, "float"));
}

TEST(Guesses, GiveOneSubGroupToAKernelThatAssumesThat) {
  const Loaded loaded = guess_all(R"(
      #pragma OPENCL EXTENSION cl_khr_subgroups : enable
      kernel void k(global int *out, global const int *in) {
        int sum = sub_group_reduce_add(in[get_global_id(0)]);
        if (get_sub_group_local_id() == 0) out[get_group_id(0)] = sum; })",
                                  {.options = "-cl-std=CL2.0"})
                            .at(0);
  EXPECT_FALSE(loaded.guessed_fault);
  EXPECT_EQ(loaded.test.launch().local, std::vector<std::uint64_t>{8});
}

}  // namespace
}  // namespace cldelta::interop

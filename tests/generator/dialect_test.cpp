#include <algorithm>
#include <boost/algorithm/string/split.hpp>

#include "case/load.h"
#include "case/source.h"
#include "case/write.h"
#include "fixture.h"
#include "generator/knowledge.h"

namespace cldelta::generator {
namespace {

cases::Case seed_with(const std::string& options, const std::string& arguments,
                      const std::string& source, const lang::Target& target = {},
                      const std::string& global = "16") {
  return cases::parse_case("/* cldelta\nglobal = [" + global + "]\nlocal = [8]\noptions = \"" +
                               options + "\"\n[args]\nout = { count = 16 }\n" + arguments +
                               "\n*/\n" + source,
                           "seed", target);
}

/// Those that kept the seed's options. Each must be valid when it is read from its text.
std::vector<std::string> variant_sources(const cases::Case& seed, unsigned count,
                                         const lang::Target& target = {}) {
  const Pool pool = make_pool({seed}, target);
  std::vector<std::string> sources;
  for (std::uint64_t index = 0; index < count; ++index) {
    const Trial trial =
        make_variant(pool, {.random_seed = 3, .index = index, .inputs = 1}).value().trials.at(0);
    const std::string text = cases::case_text(trial.test);
    const reference::Run run =
        reference::run(cases::parse_case(text, "variant", target), {.target = target});
    EXPECT_EQ(run.status, reference::Status::ran)
        << (run.fault ? run.fault->message : run.reason) << text;
    EXPECT_TRUE(run.doubts.empty()) << text;
    EXPECT_TRUE(run.results == trial.run.results) << text;
    if (trial.test.options.starts_with(pool.seeds[0]->test.options))
      sources.push_back(cases::source_of(trial.test));
  }
  EXPECT_GT(sources.size(), count * 3 / 4);
  return sources;
}

const std::string plain_kernel =
    "kernel void k(global int *out) { out[get_global_id(0)] = 3 * get_local_id(0); }";

/// How many hold one of the texts that `|` separates.
std::size_t count_matching(const std::vector<std::string>& sources, const std::string& choices) {
  std::vector<std::string> texts;
  boost::split(texts, choices, [](char character) { return character == '|'; });
  return std::ranges::count_if(sources, [&](const std::string& source) {
    return std::ranges::any_of(
        texts, [&](const std::string& text) { return source.find(text) != source.npos; });
  });
}

TEST(Dialects, OfOpenCL11HoldNothingLaterAndEnableDoubles) {
  const std::vector<std::string> sources =
      variant_sources(seed_with("-cl-std=CL1.1", "", plain_kernel), 60);
  EXPECT_EQ(count_matching(sources, "static|extern|printf|popcount"), 0U);
  EXPECT_GT(count_matching(sources, "double"), 0U);
  for (const std::string& source : sources) {
    if (const std::size_t use = source.find("double"); use != source.npos) {
      EXPECT_LT(source.find("cl_khr_fp64 : enable"), use) << source;
    }
  }
}

TEST(Dialects, OfOpenCL10HoldNothingLaterAndEnableNarrowStores) {
  const std::vector<std::string> sources =
      variant_sources(seed_with("-cl-std=CL1.0", "", plain_kernel), 60);
  EXPECT_EQ(
      count_matching(
          sources,
          "char3|short3|int3 |int3)|long3|float3|double3|vload3|vstore3|half3|vec_step|shuffle|"
          "minmag|maxmag|atomic_|get_global_offset|strided_copy|static|printf"),
      0U);
  for (const std::string& source : sources) {
    if (const std::size_t use = source.find("char"); use != source.npos) {
      EXPECT_LT(source.find("cl_khr_byte_addressable_store : enable"), use) << source;
    }
  }
  EXPECT_THROW(
      make_pool(
          {seed_with("-cl-std=CL1.0", "",
                     "kernel void k(global int *out) { out[get_global_id(0)] = clamp(1, 2, 3); }")},
          {}),
      std::runtime_error);
}

TEST(Dialects, RespectTheSeedsOtherOptions) {
  const cases::Case seed =
      seed_with("-cl-single-precision-constant -Werror -Dv0=1 -Dout0=2", "", plain_kernel);
  EXPECT_EQ(count_matching(variant_sources(seed, 40), "double| v0|*out0"), 0U);
  EXPECT_EQ(make_pool({seed}, {}).seeds[0]->test.options.find("-Werror"), std::string::npos);
}

TEST(Dialects, OfLaterVersionsKeepTheirConstructs) {
  lang::Target target{.opencl_version = 200};
  target.extensions.insert(target.extensions.end(), {"cl_khr_fp16", "cl_khr_subgroups"});
  const struct {
    std::string construct, arguments, source, global = "16";
  } seeds[] = {
      {"half", "h = { count = 16, range = [0, 0.5] }\ns = 2.0", R"(
         #pragma OPENCL EXTENSION cl_khr_fp16 : enable
         kernel void k(global int *out, global half *h, half s) {
           int i = get_global_id(0); half x = h[i] * s + 1.0h; h[i] = fmax(x, 3.0h); out[i] = i + 2; })"},
      {"read_imagei",
       R"(image = { width = 16, height = 2, order = "rgba", type = "signed_int32", range = [0, 1] })",
       R"(
         kernel void k(global int *out, read_only image2d_t image) {
           const sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
           int i = get_global_id(0); out[i] = read_imagei(image, nearest, (int2)(i + 1, 1)).y * 2; })"},
      {"atomic_fetch", "sum = { count = 1 }", R"(
         kernel void k(global int *out, global atomic_int *sum) {
           int i = get_global_id(0); out[i] = i * 3;
           atomic_fetch_add_explicit(sum, i + 1, memory_order_relaxed, memory_scope_device); })"},
      {"group_", "", R"(
         #pragma OPENCL EXTENSION cl_khr_subgroups : enable
         kernel void k(global int *out) {
           int i = get_global_id(0), sum = work_group_reduce_add(i * 2);
           if (get_group_id(0) == 0) sum += sub_group_broadcast(i + 3, 1);
           out[i] = sum + get_sub_group_local_id(); })"},
      {"printf", "",
       R"(kernel void k(global int *out) { int i = get_global_id(0); printf("%d\n", i * 5); })"},
      {"enqueued", "", R"(
         kernel void k(global int *out) {
           local int t[8]; t[get_local_id(0)] = get_local_size(0); barrier(CLK_LOCAL_MEM_FENCE);
           out[get_global_id(0)] = t[0] + get_enqueued_local_size(0); })",
       "13"}};
  for (const auto& [construct, arguments, source, global] : seeds) {
    SCOPED_TRACE(construct);
    const auto sources =
        variant_sources(seed_with("-cl-std=CL2.0", arguments, source, target, global), 20, target);
    EXPECT_GT(count_matching(sources, construct), sources.size() * 3 / 4);
  }
}

}  // namespace
}  // namespace cldelta::generator

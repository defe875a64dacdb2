#include "reducer/editing/crop.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstring>

#include "case/load.h"
#include "case/write.h"

namespace cldelta::reducer {
namespace {

/// 2^16 work-items, for which `body` computes `out` from `in`.
cases::Case wide_case(const std::string& body,
                      const std::string& launch = "global = [65536]\nlocal = [16]") {
  return cases::parse_case(
      fmt::format("/* cldelta\n{}\n[args]\nout = {{ count = 65536 }}\n"
                  "in = {{ count = 262144, range = [5, 3] }}\n*/\n"
                  "int at(global const int *data, int i) {{ return data[i]; }}\n"
                  "kernel void k(global int *out, global const int *in) {{\n"
                  "  int i = get_global_id(0);\n  {}\n}}\n",
                  launch, body),
      "wide");
}

/// The ints that a run wrote to its first buffer.
std::vector<std::int32_t> written_by(const cases::Case& test) {
  const reference::Run run = reference::run(test);
  EXPECT_EQ(run.status, reference::Status::ran) << (run.fault ? run.fault->message : run.reason);
  const reference::Usage usage = run.usage[cases::BufferId{0}];
  std::vector<std::int32_t> values((usage.end - usage.begin) / 4);
  if (!values.empty())
    std::memcpy(values.data(), run.results[cases::BufferId{0}].data() + usage.begin,
                4 * values.size());
  return values;
}

constexpr std::int32_t in_at(std::int32_t index) { return 5 + 3 * index; }

TEST(Crop, AGroupComputesWhatItDidWithLittleData) {
  constexpr std::int32_t first = 40000;
  const std::pair<const char*, std::int32_t> rows[] = {
      {"out[i] = in[i];", in_at(first)},
      {"*(out + i) = at(in, 2 * i);", in_at(2 * first)},
      {"out[i] = vload3(i, in).y;", in_at(3 * first + 1)},
      {"global const int4 *wide = (global const int4 *)in; out[i] = wide[i].w;",
       in_at(4 * first + 3)},
      {"in += get_group_id(0) * 16; out[i] = in[get_local_id(0)];", in_at(first)},
      {"out[i] = *(in + i / 4096 * 4096 + i % 4096);", in_at(first)},
      {"out[i] = get_global_size(0) + get_num_groups(0) + get_global_offset(0);", 65536 + 4096}};
  for (const auto& [body, value] : rows) {
    SCOPED_TRACE(body);
    const std::optional<CroppedCase> part = cropped(wide_case(body), {}, {{first}, {16}}, {});
    ASSERT_TRUE(part);
    EXPECT_LT(bytes_of_data(part->test), 20'000u);
    const std::vector<std::int32_t> values =
        written_by(cases::parse_case(cases::case_text(part->test), "part"));
    ASSERT_EQ(values.size(), 16u);
    EXPECT_EQ(values[0], value);
  }
}

TEST(Crop, KeepsTheTextWhereOnlyEndsGo) {
  const cases::Case test = wide_case("out[i] = in[i] + in[0];");
  const std::optional<CroppedCase> part = cropped(test, {}, {{40000}, {16}, false}, {});
  ASSERT_TRUE(part);
  EXPECT_EQ(*part->test.source, *test.source);
  EXPECT_EQ(bytes_of_data(part->test), 2 * 4 * 40016u);
  EXPECT_EQ(written_by(part->test).at(0), in_at(40000) + in_at(0));
}

TEST(Crop, TakesABoxOfTwoDimensions) {
  const cases::Case test = wide_case(
      "i += (get_group_id(1) * 2 + get_local_id(1)) * get_global_size(0); out[i] = in[i];",
      "global = [256, 256]\nlocal = [4, 2]");
  const std::optional<CroppedCase> part = cropped(test, {}, {{8, 200}, {4, 2}}, {});
  ASSERT_TRUE(part);
  const std::vector<std::int32_t> values = written_by(part->test);
  ASSERT_EQ(values.size(), 260u);
  EXPECT_EQ(values.back(), in_at(201 * 256 + 11));
}

}  // namespace
}  // namespace cldelta::reducer

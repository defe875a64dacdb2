#include "report/documents.h"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

namespace cldelta::report {
namespace {

TEST(Documents, ReadAnAbsentFieldAsEmptyAndNameOneOfTheWrongType) {
  const Json json = parse_document(R"({"none": null, "minus": -1, "mixed": ["a", 2]})");
  EXPECT_EQ(count_at(json, "absent"), 0);
  EXPECT_EQ(text_at(json, "none"), "");
  EXPECT_THROW(texts_at(json, "mixed"), std::runtime_error);
  EXPECT_THROW(text_at(list_at(json, "mixed"), "a"), std::runtime_error);
  try {
    count_at(json, "minus");
    ADD_FAILURE();
  } catch (const std::runtime_error& error) {
    EXPECT_STREQ(error.what(), "\"minus\": expected a count, found -1");
  }
}

TEST(Documents, RefuseWhatIsNoJsonOrTooDeepAndWriteAnyBytes) {
  EXPECT_THROW(parse_document("{"), std::runtime_error);
  EXPECT_THROW(parse_document(std::string(200, '[') + std::string(200, ']')), std::runtime_error);
  EXPECT_EQ(document_text({{"z", "\xff"}, {"a", 1}}), "{\n  \"z\": \"\uFFFD\",\n  \"a\": 1\n}");
}

}  // namespace
}  // namespace cldelta::report

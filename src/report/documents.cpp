#include "report/documents.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <stdexcept>

namespace cldelta::report {
namespace {

[[noreturn]] void refuse_value(const std::string& key, std::string_view wanted, const Json& found) {
  throw std::runtime_error(fmt::format("\"{}\": expected {}, found {}", key, wanted,
                                       document_text(found).substr(0, 40)));
}

/// Null if the field is absent or null.
const Json* field_of(const Json& object, const std::string& key, bool (Json::*has_type)() const,
                     std::string_view wanted) {
  if (!object.is_object()) refuse_value(key, "an object with this key", object);
  const auto field = object.find(key);
  if (field == object.end() || field->is_null()) return nullptr;
  if (!((*field).*has_type)()) refuse_value(key, wanted, *field);
  return &*field;
}

}  // namespace

std::string document_text(const Json& document) {
  return document.dump(2, ' ', false, Json::error_handler_t::replace);
}

Json parse_document(std::string_view text) {
  // The library copies and prints values by recursion.
  const auto limit_depth = [](int depth, Json::parse_event_t, const Json&) {
    if (depth > 100) throw std::runtime_error("JSON nested more than 100 deep");
    return true;
  };
  try {
    return Json::parse(text, limit_depth);
  } catch (const Json::exception& error) {
    throw std::runtime_error(error.what());
  }
}

bool flag_at(const Json& object, const std::string& key) {
  const Json* field = field_of(object, key, &Json::is_boolean, "true or false");
  return field && field->get<bool>();
}

std::uint64_t count_at(const Json& object, const std::string& key) {
  const Json* field = field_of(object, key, &Json::is_number_unsigned, "a count");
  return field ? field->get<std::uint64_t>() : 0;
}

double number_at(const Json& object, const std::string& key) {
  const Json* field = field_of(object, key, &Json::is_number, "a number");
  return field ? field->get<double>() : 0;
}

std::string text_at(const Json& object, const std::string& key) {
  const Json* field = field_of(object, key, &Json::is_string, "a string");
  return field ? field->get<std::string>() : "";
}

std::vector<std::string> texts_at(const Json& object, const std::string& key) {
  std::vector<std::string> texts;
  for (const Json& element : list_at(object, key)) {
    if (!element.is_string()) refuse_value(key, "strings", element);
    texts.push_back(element.get<std::string>());
  }
  return texts;
}

const Json& list_at(const Json& object, const std::string& key) {
  static const Json empty = Json::array();
  const Json* field = field_of(object, key, &Json::is_array, "a list");
  return field ? *field : empty;
}

const Json& object_at(const Json& object, const std::string& key) {
  static const Json empty = Json::object();
  const Json* field = field_of(object, key, &Json::is_object, "an object");
  return field ? *field : empty;
}

}  // namespace cldelta::report

#include "report/json.h"

#include <nlohmann/json.hpp>
#include <stdexcept>

namespace cldelta::report {

struct JsonConversion {
  using Library = nlohmann::ordered_json;

  static Library to_library(const Json& json) {
    return std::visit(
        []<class T>(const T& value) -> Library {
          if constexpr (std::is_same_v<T, std::monostate>) {
            return nullptr;
          } else if constexpr (std::is_same_v<T, Json::Array>) {
            Library array = Library::array();
            for (const Json& element : value) array.push_back(to_library(element));
            return array;
          } else if constexpr (std::is_same_v<T, Json::Object>) {
            Library object = Library::object();
            for (const auto& [key, member] : value) object[key] = to_library(member);
            return object;
          } else {
            return value;
          }
        },
        json.value_);
  }

  static Json from_library(const Library& value, int depth) {
    if (depth > 100) throw std::runtime_error("JSON nested more than 100 deep");
    if (value.is_boolean()) return value.get<bool>();
    if (value.is_number_unsigned()) return value.get<std::uint64_t>();
    if (value.is_number_integer()) return value.get<std::int64_t>();
    if (value.is_number()) return value.get<double>();
    if (value.is_string()) return value.get<std::string>();
    if (value.is_array()) {
      Json::Array array;
      for (const Library& element : value) array.push_back(from_library(element, depth + 1));
      return array;
    }
    if (!value.is_object()) return {};
    Json::Object object;
    for (const auto& member : value.items())
      object.emplace_back(member.key(), from_library(member.value(), depth + 1));
    return object;
  }
};

Json::Json() = default;
Json::Json(bool value) : value_(value) {}
Json::Json(double value) : value_(value) {}
Json::Json(const char* value) : value_(std::string(value)) {}
Json::Json(std::string_view value) : value_(std::string(value)) {}
Json::Json(std::string value) : value_(std::move(value)) {}
Json::Json(const std::vector<std::string>& values) : value_(Array(values.begin(), values.end())) {}
Json::Json(Array value) : value_(std::move(value)) {}
Json::Json(Object value) : value_(std::move(value)) {}

Json Json::parse(std::string_view text) {
  try {
    return JsonConversion::from_library(JsonConversion::Library::parse(text), 0);
  } catch (const nlohmann::json::exception& error) {
    throw std::runtime_error(error.what());
  }
}

std::string Json::dump() const {
  return JsonConversion::to_library(*this).dump(2, ' ', false,
                                                nlohmann::json::error_handler_t::replace);
}

template <class T>
const T& Json::get(std::string_view wanted) const {
  static const T none{};
  if (is_null()) return none;
  if (const T* value = std::get_if<T>(&value_)) return *value;
  throw std::runtime_error("expected " + std::string(wanted) + ", found " + dump().substr(0, 40));
}

const Json& Json::operator[](std::string_view key) const {
  static const Json null;
  for (const auto& [name, member] : object())
    if (name == key) return member;
  return null;
}

bool Json::boolean() const { return get<bool>("true or false"); }

std::uint64_t Json::count() const {
  if (const auto* value = std::get_if<std::int64_t>(&value_); value && *value >= 0) return *value;
  return get<std::uint64_t>("a count");
}

double Json::number() const {
  if (const auto* value = std::get_if<std::int64_t>(&value_)) return static_cast<double>(*value);
  if (const auto* value = std::get_if<std::uint64_t>(&value_)) return static_cast<double>(*value);
  return get<double>("a number");
}

const std::string& Json::text() const { return get<std::string>("a string"); }
const Json::Array& Json::array() const { return get<Array>("a list"); }
const Json::Object& Json::object() const { return get<Object>("an object"); }

std::vector<std::string> Json::texts() const {
  std::vector<std::string> texts;
  for (const Json& element : array()) texts.push_back(element.text());
  return texts;
}

}  // namespace cldelta::report

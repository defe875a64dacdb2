#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace cldelta::report {

/// A JSON value: `Json::Object{{"tests", 3}, {"findings", Json::Array{...}}}`. It keeps the JSON
/// library's header out of every other file.
class Json {
 public:
  using Array = std::vector<Json>;
  using Object = std::vector<std::pair<std::string, Json>>;

  Json();  ///< null
  Json(bool value);
  template <std::signed_integral T>
  Json(T value) : value_(static_cast<std::int64_t>(value)) {}
  template <std::unsigned_integral T>
  Json(T value) : value_(static_cast<std::uint64_t>(value)) {}
  Json(double value);
  Json(const char* value);
  Json(std::string_view value);
  Json(std::string value);
  Json(const std::vector<std::string>& values);
  Json(Array value);
  Json(Object value);

  /// Throws std::runtime_error, with the place, on text that is not JSON.
  static Json parse(std::string_view text);
  /// Indented. Bytes that are not UTF-8 become U+FFFD.
  std::string dump() const;

  bool is_null() const { return std::holds_alternative<std::monostate>(value_); }
  /// An object's member; null where it has none.
  const Json& operator[](std::string_view key) const;
  // Each of these throws on a value of another type, and reads null as empty, zero or false.
  bool boolean() const;
  std::uint64_t count() const;
  double number() const;
  const std::string& text() const;
  std::vector<std::string> texts() const;
  const Array& array() const;
  const Object& object() const;

 private:
  friend struct JsonConversion;
  template <class T>
  const T& get(std::string_view wanted) const;

  std::variant<std::monostate, bool, std::int64_t, std::uint64_t, double, std::string, Array,
               Object>
      value_;
};

}  // namespace cldelta::report

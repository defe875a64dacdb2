#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

// How cldelta writes and reads its JSON documents.
namespace cldelta::report {

/// Keys stay in the order in which they were added.
using Json = nlohmann::ordered_json;

/// Indented. Bytes that are not UTF-8, as a driver's log may hold, become U+FFFD.
std::string document_text(const Json& document);
/// Throws std::runtime_error on text that is not JSON, or is nested more than 100 deep.
Json parse_document(std::string_view text);

// The fields of a stored object. One that is absent or null reads as empty, zero or false, so that
// a format can gain fields. One of another type throws std::runtime_error, naming the key.
bool flag_at(const Json& object, const std::string& key);
std::uint64_t count_at(const Json& object, const std::string& key);
double number_at(const Json& object, const std::string& key);
std::string text_at(const Json& object, const std::string& key);
std::vector<std::string> texts_at(const Json& object, const std::string& key);
const Json& list_at(const Json& object, const std::string& key);
const Json& object_at(const Json& object, const std::string& key);

}  // namespace cldelta::report

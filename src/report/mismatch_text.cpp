#include "report/mismatch_text.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string_view>

#include "case/data.h"

namespace cldelta::report {
namespace {

using cases::Allowed;
using lang::Scalar;

/// With the bits beside it, where they tell more than the number does.
std::string value_text(Scalar scalar, std::uint64_t bits) {
  const std::string number = cases::format_scalar(scalar, bits);
  if (lang::is_integer(scalar) && number.size() < 4) return number;
  const unsigned bytes = lang::byte_size(scalar);
  return fmt::format("{} (0x{:0{}x})", number,
                     lang::canonical(lang::integer_scalar(bytes, false), bits), 2 * bytes);
}

std::string allowed_text(Scalar scalar, const Allowed& allowed) {
  switch (allowed.kind) {
    case Allowed::Kind::range:
      return fmt::format("{} to {}{}", cases::format_scalar(scalar, allowed.low),
                         cases::format_scalar(scalar, allowed.high),
                         allowed.may_be_nan ? ", or NaN" : "");
    case Allowed::Kind::nan: return "NaN";
    case Allowed::Kind::any: return "any value";
    case Allowed::Kind::unordered: return value_text(scalar, allowed.nominal) + ", in some cell";
    default: return value_text(scalar, allowed.nominal);
  }
}

/// 0 where there is no such number; `parse_mismatch` then finds that the text differs.
std::uint64_t leading_number(Scalar scalar, std::string_view text) {
  return cases::parse_scalar(scalar, text.substr(0, text.find_first_of(" ,]"))).value_or(0);
}

Allowed parse_allowed(Scalar scalar, std::string_view text) {
  if (text == "NaN") return {.kind = Allowed::Kind::nan};
  if (text == "any value") return {.kind = Allowed::Kind::any};
  const std::uint64_t first = leading_number(scalar, text);
  constexpr std::string_view to = " to ";
  if (const std::size_t at = text.find(to); at != std::string_view::npos)
    return {.kind = Allowed::Kind::range,
            .may_be_nan = text.ends_with(", or NaN"),
            .nominal = first,
            .low = first,
            .high = leading_number(scalar, text.substr(at + to.size()))};
  return {
      .kind = text.ends_with(", in some cell") ? Allowed::Kind::unordered : Allowed::Kind::exact,
      .nominal = first};
}

}  // namespace

MismatchText text_of(const finding::Mismatch& mismatch) {
  return {fmt::format("{}[{}]", mismatch.buffer, mismatch.cell),
          allowed_text(mismatch.scalar, mismatch.expected),
          value_text(mismatch.scalar, mismatch.actual)};
}

MismatchText text_of(const oracle::PrintedMismatch& mismatch) {
  const auto shown = [](const std::optional<std::string>& line) {
    return line ? fmt::format("{:?}", *line) : "no such line";
  };
  return {"printf", shown(mismatch.expected), shown(mismatch.actual)};
}

std::vector<MismatchText> mismatch_texts(const finding::Finding& finding) {
  std::vector<MismatchText> texts;
  for (const finding::Mismatch& mismatch : finding.mismatches) {
    texts.push_back(text_of(mismatch));
    if (!mismatch.name.empty()) texts.back().cell = mismatch.name;
  }
  if (finding.printed_mismatch) texts.push_back(text_of(*finding.printed_mismatch));
  return texts;
}

finding::Mismatch parse_mismatch(const MismatchText& text) {
  const std::size_t bracket = text.cell.rfind('[');
  for (const Scalar scalar :
       {Scalar::i32, Scalar::u32, Scalar::i64, Scalar::u64, Scalar::i16, Scalar::u16, Scalar::i8,
        Scalar::u8, Scalar::f32, Scalar::f64, Scalar::f16}) {
    finding::Mismatch mismatch{
        text.cell.substr(0, bracket), leading_number(Scalar::u64, text.cell.substr(bracket + 1)),
        scalar, parse_allowed(scalar, text.expected), leading_number(scalar, text.actual)};
    if (text_of(mismatch) == text) return mismatch;
  }
  throw std::runtime_error(
      fmt::format("cannot read the mismatch in '{}': expected '{}', actual '{}'", text.cell,
                  text.expected, text.actual));
}

Json to_json(const finding::Mismatch& mismatch) {
  const MismatchText text = text_of(mismatch);
  Json json{{"cell", text.cell}, {"expected", text.expected}, {"actual", text.actual}};
  if (!mismatch.name.empty()) json["name"] = mismatch.name;
  return json;
}

finding::Mismatch mismatch_from_json(const Json& json) {
  finding::Mismatch mismatch =
      parse_mismatch({text_at(json, "cell"), text_at(json, "expected"), text_at(json, "actual")});
  mismatch.name = text_at(json, "name");
  return mismatch;
}

}  // namespace cldelta::report

#pragma once

#include <string>
#include <vector>

#include "finding/finding.h"
#include "report/documents.h"

namespace cldelta::report {

/// A mismatch as reports show it, and as finding.json and the campaign store hold it.
struct MismatchText {
  std::string cell;      ///< "out[3]"
  std::string expected;  ///< "7", "-0.0 (0x80000000)", "1.5 to 2.0, or NaN"
  std::string actual;
  bool operator==(const MismatchText&) const = default;
};

MismatchText text_of(const finding::Mismatch& mismatch);

MismatchText text_of(const oracle::PrintedMismatch& mismatch);
/// All of a finding's for a reader, with its cells' own names, and with that of its printed text
/// last.
std::vector<MismatchText> mismatch_texts(const finding::Finding& finding);

/// For the reader of stored findings. The text does not always tell the type ("7" may be any
/// integer), so the result has the first type that gives the same text again. Throws if none does.
finding::Mismatch parse_mismatch(const MismatchText& text);

Json to_json(const finding::Mismatch& mismatch);
finding::Mismatch mismatch_from_json(const Json& json);

}  // namespace cldelta::report

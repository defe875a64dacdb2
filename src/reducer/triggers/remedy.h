#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reducer/editing/move.h"
#include "reducer/editing/subject.h"

namespace cldelta::reducer {

/// An edit that may make a failure go away. Those of one kind and subject are made together.
struct Remedy {
  std::string subject;      ///< What it is made on, in terms that any case can share.
  std::string description;  ///< Follows "passes ".
  Move move;
};

using Remedies = std::vector<Remedy>;

/// One row of the table in remedy.cpp.
struct RemedyKind {
  std::string_view name;  ///< Stored with findings, so it must not change.
  Remedies (*find)(const Subject&) = nullptr;
  /// Whether a case that lacks what it names is unlikely to show the same bug.
  bool identifies = false;
};

/// The most telling first.
std::span<const RemedyKind> all_remedy_kinds();

/// The case with the moves made; it keeps its text if they edit no node. Nothing if it does not
/// parse.
std::optional<cases::Case> remedied(const Subject& subject, std::span<const Move* const> moves);

/// The case with all remedies of one kind and subject made. Nothing if it has none.
std::optional<cases::Case> remedied(const Subject& subject, std::string_view kind,
                                    std::string_view what);

}  // namespace cldelta::reducer

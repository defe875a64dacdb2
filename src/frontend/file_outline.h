#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/lexer.h"

// What the directives of one file say by themselves.
namespace cldelta::frontend {

struct FileOutline {
  std::vector<Directive> directives;
  std::string guard;  ///< The macro of an #ifndef that holds the whole file, if there is one.
  bool has_pragma_once = false;
  bool ends_in_comment = false;
};

FileOutline outline_of(std::string_view text);

bool is_pragma_once(const Directive& directive);
bool opens_conditional(const Directive& directive);
bool starts_next_branch(const Directive& directive);
/// The macro of `#ifndef M` or `#if !defined(M)`; else empty.
std::string unless_macro(const Directive& directive);

/// The words from `first` to before `last`, joined, if they are a file's name in quotes or angle
/// brackets; else empty.
std::string file_name_in(const Directive& directive, std::size_t first, std::size_t last);

/// Whether the word is __has_include or one of its kin.
bool asks_about_file(std::string_view word);

/// Whether the directive may hold a comment that runs over lines for some compilers only: one that
/// opens in the text of a #warning, or between angle brackets, is none where the branch is taken.
bool has_doubtful_comment(const Directive& directive, std::string_view text);

}  // namespace cldelta::frontend

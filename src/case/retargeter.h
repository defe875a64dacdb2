#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <string>

#include "case/case.h"
#include "frontend/frontend.h"

namespace cldelta::cases {

/// Does what retarget() does, but parses only once for the cases that share their text, as the
/// kernels or tests of one file do. Safe in any thread.
class Retargeter {
 public:
  Case retarget(const Case& test, const lang::Target& target);

 private:
  struct Parse {
    std::shared_ptr<const std::string> source;
    std::string options;
    lang::Target target;
    frontend::Parsed parsed;
  };
  std::mutex mutex_;
  std::deque<Parse> recent_;
};

/// The steps of retarget(): the parse of a case's text, and the case with that text and tree.
frontend::Parsed parse_for(const Case& test, const std::string& source, const lang::Target& target);
Case with_parse(const Case& test, std::shared_ptr<const std::string> source,
                frontend::Parsed parsed);

}  // namespace cldelta::cases

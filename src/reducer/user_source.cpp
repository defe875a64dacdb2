#include "reducer/user_source.h"

#include <algorithm>
#include <set>

#include "case/source.h"
#include "reducer/source/source_map.h"

namespace cldelta::reducer {

Provenance provenance_of(oracle::Oracle& oracle, const Failure& failure) {
  const cases::Case& test = failure.examined.test;
  if (!test.source) return {};
  std::string text = with_a_line_for_each_token(*test.source);
  if (test.rejection || text.size() > frontend::max_source_bytes) return own_provenance(test, {});
  const lang::Target target = failure.device ? failure.device->target : lang::Target{};
  const cases::Case spread =
      cases::with_parsed_source({.name = test.name, .options = test.options}, std::move(text),
                                target, frontend::Origin::foreign);
  Provenance own = own_provenance(test, spread.program);
  // The device's own macros may choose other branches.
  if (own.of_nodes.empty() && failure.device)
    own = own_provenance(test, oracle.examine(spread, *failure.device).test.program);
  return own;
}

TokenNumbers surviving_tokens(const Provenance& provenance) {
  const TokenNumbers& parts =
      provenance.of_nodes.empty() ? provenance.of_tokens : provenance.of_nodes;
  std::set<TokenNumber> numbers(parts.begin(), parts.end());
  numbers.erase(0);
  return {numbers.begin(), numbers.end()};
}

finding::UserSource locate_in_source(const Failure& original, const Reduction& reduction) {
  const cases::Case& test = original.examined.test;
  finding::UserSource source{
      .kernel = test.steps[original.result.step.value_or(test.steps.size() - 1)].kernel};
  // Where nothing was removed, every line survives, and that tells nothing.
  if (!test.source || reduction.tokens_after >= reduction.tokens_before) return source;

  const SourceMap map(test, original.device ? original.device->target : lang::Target{});
  const std::vector<Token> tokens = tokenize(*test.source);
  std::set<finding::FileLine> listed;
  for (const TokenNumber number : surviving_tokens(reduction.reduced.provenance)) {
    if (number > tokens.size()) continue;
    const Token& token = tokens[number - 1];
    if (token.closes() || token.text == "{" || token.text == ";") continue;
    const SourceMap::Line& line =
        map.line_at(static_cast<std::size_t>(token.text.data() - test.source->data()));
    if (listed.insert(line.written).second)
      source.lines.push_back({line.named, line.written, std::string(line.text)});
  }
  return source;
}

}  // namespace cldelta::reducer

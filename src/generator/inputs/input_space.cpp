#include "generator/inputs/input_space.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>

#include "case/source.h"
#include "generator/inputs/contents.h"

namespace cldelta::generator {

InputSpace::InputSpace(Subject subject) : subject_(std::move(subject)), axes_(axes_of(subject_)) {
  for (std::uint32_t index = 0; index < subject_.parameters(); ++index) {
    const auto follows = [&](const Axis& axis) {
      return std::ranges::count(axis.scalars, index) > 0;
    };
    if (std::ranges::any_of(axes_, follows) || !has_variable_contents(subject_, index)) continue;
    if (has_usual_contents(subject_, index)) usual_.push_back(index);
    if (!subject_.rules.varied.contains(subject_.name(index))) unusual_.push_back(index);
  }
}

std::string InputSpace::options_for(std::uint64_t round, const lang::Target& target) const {
  if (subject_.rules.pinned.contains("options")) return "";
  const cases::Case& test = subject_.kept.test;
  std::vector<std::string> options = {"", "-cl-opt-disable", ""};
  if (std::ranges::any_of(subject_.flow.nodes(),
                          [](const lang::Node* node) { return node->type.is_floating(); })) {
    options.insert(options.end(),
                   {"-cl-mad-enable", "", "-cl-denorms-are-zero", "-cl-no-signed-zeros"});
    if (target.correctly_rounded_divide_sqrt)
      options.emplace_back("-cl-fp32-correctly-rounded-divide-sqrt");
    // That macro would make it another kernel.
    if (cases::source_of(test).find("__FAST_RELAXED_MATH__") == std::string::npos)
      options.emplace_back("-cl-fast-relaxed-math");
  }
  const std::string& added = options[round % options.size()];
  return test.options.find(added) == std::string::npos ? added : "";
}

std::vector<Change> InputSpace::draw(Random& sizes, Random& contents) const {
  constexpr unsigned most_size_draws = 4;
  std::vector<Change> changes;
  const bool has_contents = !usual_.empty() || !unusual_.empty();
  const std::size_t kind = sizes.weighted({has_contents ? 40U : 0U, axes_.empty() ? 0U : 52U, 8});
  for (unsigned draws = 0; kind > 0 && changes.empty() && draws < most_size_draws; ++draws) {
    const auto axis = static_cast<std::uint32_t>(kind == 1 ? sizes.below(axes_.size()) : 0);
    const std::optional<NewSize> size =
        kind == 1 ? draw_length(subject_, axes_[axis], sizes) : draw_local_size(subject_, sizes);
    if (size)
      changes.push_back({kind == 1 ? Change::Kind::length : Change::Kind::local_size, axis,
                         size->size, size->is_usual});
  }
  const bool must_change = changes.empty();
  std::optional<std::uint32_t> stretched;
  if (!unusual_.empty() && contents.chance(usual_.empty() && must_change ? 100 : 25))
    stretched = contents.pick(unusual_);
  const std::size_t certain = usual_.empty() ? 0 : contents.below(usual_.size());
  for (std::size_t i = 0; i < usual_.size(); ++i)
    if (usual_[i] != stretched && (i == certain || contents.chance(50)))
      changes.push_back({Change::Kind::contents, usual_[i], contents.bits(), true});
  if (stretched) changes.push_back({Change::Kind::contents, *stretched, contents.bits(), false});
  return changes;
}

Input InputSpace::input(std::span<const Change> changes, const std::string& options) const {
  Input made{subject_.kept.test};
  cases::Case& test = made.test;
  if (!options.empty()) test.options += (test.options.empty() ? "" : " ") + options;
  for (const Change& change : changes) {
    Random random(change.value);
    made.changes.push_back(
        change.kind == Change::Kind::length
            ? set_length(subject_, axes_[change.target], change.value, test)
        : change.kind == Change::Kind::local_size
            ? set_local_size(subject_, change.value, test)
            : redraw_contents(subject_, change.target, change.is_usual, random, test));
  }
  if (!options.empty()) made.changes.push_back("built with " + options);
  return made;
}

std::string InputSpace::describe() const {
  std::vector<std::string> parts;
  for (const Axis& axis : axes_) {
    std::vector<std::string> names;
    for (const std::size_t dimension : axis.dimensions)
      names.push_back(fmt::format("global[{}]", dimension));
    for (const std::uint32_t index : axis.scalars) names.push_back(subject_.name(index));
    parts.push_back(boost::join(names, ", ") + (names.size() > 1 ? " together" : ""));
  }
  std::vector<std::string> seldom;
  for (const std::uint32_t index : usual_) parts.push_back(subject_.name(index));
  for (const std::uint32_t index : unusual_)
    if (std::ranges::count(usual_, index) == 0) seldom.push_back(subject_.name(index));
  std::string text =
      parts.empty() ? "no size or data varies" : "varying " + boost::join(parts, "; ");
  if (!seldom.empty()) text += "; in unusual inputs also " + boost::join(seldom, ", ");
  return text;
}

}  // namespace cldelta::generator

#include "reducer/triggers/bounds.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <map>

#include "case/arguments.h"
#include "case/data.h"
#include "lang/printer.h"
#include "reducer/editing/refit.h"
#include "reducer/triggers/remedy.h"

namespace cldelta::reducer {
namespace {

constexpr std::size_t most_quantities = 4;
/// Below this, the reduction has itself tried nearly every smaller value.
constexpr std::uint64_t least_quantity = 8;

/// A positive integer in the case.
struct Quantity {
  std::string name;
  lang::Scalar scalar{};
  std::uint64_t value = 0;
  std::function<Move(std::uint64_t)> set;
};

std::string with_commas(std::uint64_t value) {
  std::string digits = std::to_string(value);
  for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, ",");
  return digits;
}

std::uint64_t highest_of(lang::Scalar scalar) {
  return ~std::uint64_t{0} >> (64 - lang::bit_width(scalar) + lang::is_signed(scalar));
}

void add_data(const Subject& subject, std::uint32_t at, std::vector<Quantity>& quantities) {
  const launch::Bytes* bytes = cases::bytes_at(subject.test, at);
  const Node& parameter = subject.kernel->child(at);
  if (!bytes || parameter.type.is_opaque()) return;
  const cases::Shape shape = cases::shape_of(subject.test, at);
  for (std::uint64_t cell = 0; cell < shape.cells_in(bytes->size()) && quantities.size() < 64;
       ++cell) {
    const lang::Slot slot = shape.slot(cell);
    const std::uint64_t value = cases::read_scalar(*bytes, slot);
    if (value == 0) continue;
    const std::string& name = lang::name_of(parameter);
    quantities.push_back({parameter.type.is_scalar() ? fmt::format("for `{}`", name)
                                                     : fmt::format("in `{}[{}]`", name, cell),
                          slot.scalar, value, [at, slot](std::uint64_t bits) {
                            return Move{.adjust = [=](cases::Case& test) {
                              cases::write_scalar(*cases::bytes_at(test, at), slot, bits);
                            }};
                          }});
  }
}

std::vector<Quantity> quantities_of(const Subject& subject) {
  std::vector<Quantity> quantities;
  for (const Node* literal : subject.syntax.all<lang::Literal>()) {
    const std::uint64_t value = literal->as<lang::Literal>().bits;
    if (is_unary(*subject.syntax.user_of(*literal), lang::UnaryOp::negate)) continue;
    quantities.push_back(
        {"in place of the literal " + lang::print(subject.test.program, *literal),
         literal->type.scalar, value, [literal](std::uint64_t bits) {
           return Move{
               .edits = {lang::replace(*literal, lang::with_form(*literal, lang::Literal{bits}))}};
         }});
  }
  for (std::uint32_t at = 0; at < subject.kernel_parameters().size(); ++at)
    add_data(subject, at, quantities);
  std::erase_if(quantities, [](const Quantity& quantity) {
    return lang::is_float(quantity.scalar) || quantity.value < least_quantity ||
           quantity.value > highest_of(quantity.scalar);
  });
  std::stable_sort(quantities.begin(), quantities.end(),
                   [](const Quantity& a, const Quantity& b) { return a.value > b.value; });
  quantities.resize(std::min(quantities.size(), most_quantities));
  return quantities;
}

class BoundFinder {
 public:
  BoundFinder(EditTester& edit_tester, const Quantity& quantity)
      : edit_tester_(edit_tester), quantity_(quantity) {}

  std::optional<std::string> lower_bound() {
    std::optional<std::uint64_t> edge;
    if (at(quantity_.value - 1).is_cured())
      edge = quantity_.value;
    else if (at(1).is_cured())
      edge = bisect(1, quantity_.value);
    // A failure that comes and goes with the value's bits has no bound.
    if (!edge || *edge < 4 || !at(*edge - 2).is_cured() || !at(*edge / 2 + 1).is_cured() ||
        at(*edge + 1).is_cured() || at(*edge + *edge / 3).is_cured())
      return std::nullopt;
    if (std::optional<std::string> offset = as_offset(*edge)) return offset;
    return fmt::format("fails from {} {}, and passes at {}{}", with_commas(*edge), quantity_.name,
                       with_commas(*edge - 1), right_result(*edge));
  }

  std::optional<std::string> upper_bound() {
    for (const std::uint64_t far :
         {highest_of(quantity_.scalar), std::uint64_t{1} << 33, std::uint64_t{1} << 17}) {
      if (far > highest_of(quantity_.scalar) || far <= quantity_.value ||
          at(far).outcome == EditResult::Outcome::unfit)
        continue;
      if (!at(far).is_cured() || !at(quantity_.value + 1).fails()) break;
      const std::optional<std::uint64_t> edge = bisect(far, quantity_.value);
      if (!edge || !at(*edge - 1).fails() || at(*edge + 2).fails() ||
          at(*edge + (far - *edge) / 3 + 1).fails())
        break;
      return fmt::format("fails up to {} {}, and passes at {}", with_commas(*edge), quantity_.name,
                         with_commas(*edge + 1));
    }
    return std::nullopt;
  }

 private:
  const EditResult& at(std::uint64_t value) {
    const auto [entry, is_new] = results_.try_emplace(value);
    if (is_new && value <= highest_of(quantity_.scalar)) {
      const Move move = quantity_.set(value);
      const Move* moves[] = {&move};
      entry->second = edit_tester_.try_edit(remedied(edit_tester_.subject(), moves));
    }
    return entry->second;
  }

  /// The failing value next to a passing one. Bounds lie at or next to powers of two more often
  /// than not, so those are tried first.
  std::optional<std::uint64_t> bisect(std::uint64_t passing, std::uint64_t failing) {
    for (unsigned near_tries = 0;;) {
      const auto [low, high] = std::minmax({passing, failing});
      if (high - low == 1) return failing;
      const auto doublings = static_cast<int>(std::bit_width(high - 1) - std::bit_width(low));
      std::uint64_t middle = low + (high - low) / 2;
      if (doublings > 0)
        middle = std::bit_floor(low) << ((doublings + 1) / 2);
      else if (near_tries < 3)
        middle = ++near_tries == 3 ? low + 1 : high - 1;
      if (at(middle).outcome == EditResult::Outcome::unfit) return std::nullopt;
      (at(middle).is_cured() ? passing : failing) = middle;
    }
  }

  /// Where the quantity moves the part of a buffer that is used, that says more than its own value.
  std::optional<std::string> as_offset(std::uint64_t edge) {
    if (!at(edge).fails()) return std::nullopt;
    const cases::ByBuffer<reference::Usage>& below = at(edge - 1).examined->run.usage;
    const cases::ByBuffer<reference::Usage>& above = at(edge).examined->run.usage;
    if (below.size() != above.size()) return std::nullopt;
    for (const cases::BufferId buffer : above.ids())
      if (below[buffer].begin < above[buffer].begin)
        return fmt::format("fails from offset {} in `{}`, and passes at {} (in bytes)",
                           with_commas(above[buffer].begin),
                           at(edge).examined->test.buffers[buffer].name,
                           with_commas(below[buffer].begin));
    return std::nullopt;
  }

  std::string right_result(std::uint64_t edge) {
    const auto& differences = at(edge).result.judgement.differences;
    if (differences.empty()) return "";
    return fmt::format(
        "; the right result is then {}",
        cases::format_scalar(differences[0].scalar, differences[0].expected.nominal));
  }

  EditTester& edit_tester_;
  const Quantity& quantity_;
  std::map<std::uint64_t, EditResult> results_;
};

}  // namespace

void find_bounds(EditTester& edit_tester, std::vector<Trigger>& triggers) {
  for (const Quantity& quantity : quantities_of(edit_tester.subject())) {
    BoundFinder finder(edit_tester, quantity);
    if (std::optional<std::string> bound = finder.lower_bound())
      triggers.push_back({"bound", "lower", std::move(*bound)});
    if (std::optional<std::string> bound = finder.upper_bound())
      triggers.push_back({"bound", "upper", std::move(*bound)});
  }
}

}  // namespace cldelta::reducer

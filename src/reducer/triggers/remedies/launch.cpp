#include <fmt/core.h>

#include <algorithm>

#include "case/arguments.h"
#include "case/data.h"
#include "lang/builtin_calls.h"
#include "reducer/editing/options.h"
#include "reducer/editing/resize.h"
#include "reducer/triggers/remedy.h"

namespace cldelta::reducer {
namespace {

/// In elements: far enough that neighbours share no cache line.
constexpr std::int32_t scatter_stride = 32;
constexpr std::uint64_t most_bytes_to_scatter = 16 << 20;

bool is_work_item_id(const Node& node) {
  return lang::is_call_of(node, lang::Operation::get_global_id) ||
         lang::is_call_of(node, lang::Operation::get_local_id);
}

Remedy adding_option(const std::string& option) {
  return {option, fmt::format("with `{}`", option), {.adjust = [option](cases::Case& test) {
            test.options += (test.options.empty() ? "" : " ") + option;
          }}};
}

bool has_float_division_or_root(const Node& node) {
  if (!node.type.is_floating() || node.type.scalar != lang::Scalar::f32) return false;
  if (node.is<lang::BuiltinCall>()) return lang::is_call_of(node, lang::Operation::sqrt);
  if (const auto* assign = node.get_if<lang::Assign>()) return assign->op == lang::BinaryOp::divide;
  return node.is<lang::Binary>() && node.as<lang::Binary>().op == lang::BinaryOp::divide;
}

}  // namespace

Remedies given_option_remedies(const Subject& subject) {
  Remedies remedies;
  for (const std::string& option : whole_options(subject.test.options))
    remedies.push_back(
        {option, fmt::format("without `{}`", option), {.adjust = [option](cases::Case& test) {
           test.options = without_option(test.options, option);
         }}});
  return remedies;
}

Remedies option_remedies(const Subject& subject) {
  Remedies remedies = {adding_option("-cl-opt-disable")};
  const Sites& nodes = subject.syntax.nodes();
  if (subject.target.correctly_rounded_divide_sqrt &&
      std::any_of(nodes.begin(), nodes.end(),
                  [](const Node* node) { return has_float_division_or_root(*node); }))
    remedies.push_back(adding_option("-cl-fp32-correctly-rounded-divide-sqrt"));
  if (std::any_of(nodes.begin(), nodes.end(), [](const Node* node) {
        return node->type.is_floating() && node->is<lang::Binary>();
      })) {
    const std::string pragma = "OPENCL FP_CONTRACT OFF";
    remedies.push_back({pragma,
                        fmt::format("with `#pragma {}`", pragma),
                        {.edits = {lang::insert_before(
                             *nodes.front(), {subject.builder.make(lang::Pragma{pragma})})}}});
  }
  std::erase_if(remedies, [&](const Remedy& remedy) {
    return subject.test.options.find(remedy.subject) != std::string::npos;
  });
  return remedies;
}

Remedies launch_remedies(const Subject& subject) {
  const cases::Step& launch = subject.test.launch();
  Remedies remedies;
  const auto offer = [&](const char* what, const char* description, std::optional<Move> move) {
    if (move) remedies.push_back({what, description, std::move(*move)});
  };
  if (launch.out_of_order)
    offer("queue", "on an in-order queue",
          Move{.adjust = [](cases::Case& test) { test.launch().out_of_order = false; }});
  const std::vector<std::uint64_t> ones(launch.global.size(), 1);
  if (launch::work_items(launch) > 1) {
    offer("alone", "with a single work-item", resized(subject, ones, ones, launch.offset));
    offer("local", "with a local size of 1", resized(subject, launch.global, ones, launch.offset));
  }
  if (has_uneven_groups(launch)) {
    std::vector<std::uint64_t> dividing = launch.local;
    for (std::size_t d = 0; d < dividing.size(); ++d)
      while (launch.global[d] % dividing[d] != 0) --dividing[d];
    offer("uniform", "with work-groups of one size",
          resized(subject, launch.global, dividing, launch.offset));
  }
  offer("offset", "without the global offset", resized(subject, launch.global, launch.local, {}));
  return remedies;
}

/// Spreads the work-items' accesses to each buffer that they index by their ids.
Remedies stride_remedies(const Subject& subject) {
  Remedies remedies;
  const std::uint64_t items = launch::work_items(subject.test.launch());
  if (items < 2 || items > most_bytes_to_scatter / 1024) return remedies;
  Move move;
  for (const Node* id : subject.syntax.nodes())
    if (is_work_item_id(*id))
      move.edits.push_back(
          lang::replace(*id, subject.builder.binary(lang::BinaryOp::multiply, share(*id),
                                                    subject.builder.int_literal(scatter_stride))));
  move.adjust = [items](cases::Case& test) {
    for (std::uint32_t at = 0; at < test.launch().arguments.size(); ++at)
      if (auto* buffer = cases::buffer_at(test, at)) {
        const std::uint64_t room = items * scatter_stride * cases::shape_of(test, at).element_size;
        if (room <= most_bytes_to_scatter) buffer->bytes.resize(buffer->bytes.size() + room);
      }
  };
  const auto is_subscript = [&](const Edit& edit) {
    for (const Node* at = &subject.syntax.at(edit.target); lang::is_expression(*at);
         at = subject.syntax.parent(*at))
      if (at->is<lang::Index>() || at->type.is_pointer()) return true;
    return false;
  };
  if (!move.edits.empty() && std::all_of(move.edits.begin(), move.edits.end(), is_subscript))
    remedies.push_back(
        {"", "when neighbouring work-items use scattered addresses, not consecutive ones",
         std::move(move)});
  return remedies;
}

}  // namespace cldelta::reducer
